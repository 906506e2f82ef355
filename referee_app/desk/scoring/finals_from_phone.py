"""The questions by which a phone asks for a table's final figures. Each answer goes by its side's field."""

from collections.abc import Mapping
from typing import Any

from referee_app.desk.scoring.scores import AtTable
from referee_app.event.names import side_names
from referee_app.games.guide import Answers, Ask, Option
from referee_app.games.results import Result
from referee_app.games.seats import SIDES
from referee_app.language.i18n import Words, text


class FinalsForm:
    def __init__(self, at: AtTable) -> None:
        self._at = at
        self._fields = at.game.finals.fields
        # The name of the side that each answer is about.
        self.named: dict[str, Words] = dict(zip(self._fields, side_names(at.then, at.match), strict=True))
        # The finals that can be tapped, with their words. If there are none, they are typed.
        self.offered: dict[str, Words] = {}
        guide = at.game.guide()
        if guide:
            for figure in guide.finals:
                self.offered[str(at.game.finals.final(figure))] = at.game.words.figure_text(figure)

    @property
    def to_type(self) -> Ask:
        return Ask(self._at.game.measures.finals, typed=self.named)

    def step(self, answers: Answers) -> Ask | Result:
        """Return the next question, or the result once the answers are complete. Figures that cannot be are refused."""
        at = self._at
        for field, name in self.named.items():
            if self.offered and answers.get(field) not in self.offered:
                question = text("{name}'s final {figure}", name=name, figure=at.game.measures.figure)
                return Ask(question, _options(answers, field, self.offered), 4, self._fields[field])
            if field not in answers:
                return self.to_type
        typed = [answers[field] for field in self.named]
        if not at.needs_winner(typed):
            return at.read_result(typed)
        if at.scored.decisive:
            # Who goes on is for the referee to say.
            ns, ew = map(at.game.finals.final, at.game.finals.read_figures(typed))
            return Result((ns, ew))
        for side in SIDES:
            if answers.get("winner") == side:
                return at.read_result(typed, side)
        return Ask(at.who_wins, _options(answers, "winner", self.named))

    def answers_for(self, result: Result | None) -> dict[str, str]:
        """Return the answers that would send these final figures again, so that they can be mended."""
        if result is None or result.finals is None:
            return {}
        answers = {field: str(final) for field, final in zip(self.named, result.finals, strict=True)}
        if result.winner:
            answers["winner"] = result.winner
        return answers


def _options(answers: Answers, name: str, offered: Mapping[Any, Words]) -> list[Option]:
    return [Option(title, {**answers, name: value}) for value, title in offered.items()]
