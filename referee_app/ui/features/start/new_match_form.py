"""The form that starts the sheet of a single match."""

from datetime import date
from functools import partial
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from referee_app.desk.files.opening import create_event, home_for
from referee_app.desk.preparing.details import lone_table
from referee_app.event.describe import event_name
from referee_app.event.snapshot import Snapshot
from referee_app.games.game import Game
from referee_app.games.known import GAMES
from referee_app.games.seats import SIDE_NAMES, SIDES
from referee_app.language.i18n import Words, text
from referee_app.language.spelling import tidy
from referee_app.play.entrants import Person
from referee_app.ui.features.start.form import Form
from referee_app.ui.kit.club.member_field import MemberField
from referee_app.ui.kit.look.language import tr
from referee_app.ui.kit.shell import Shell
from referee_app.ui.kit.widgets.basics import Label, labelled
from referee_app.ui.kit.widgets.fields import ENTER, Stepper
from referee_app.ui.kit.widgets.layouts import box, column, row
from referee_app.values.limits import check_text


class NewMatchForm(Form):
    """The form has a field for each side and each possible player, and shows those that the game has."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window, (name for name, game in GAMES.items() if not game.duplicate))
        most = max(_seat_counts(game)[-1] for game in GAMES.values())
        self._titles: dict[str, Words] = {side: SIDE_NAMES[side] for side in SIDES}
        self._titles |= {str(n): text("Player {number}", number=n) for n in range(1, most + 1)}
        self._names = {
            name: MemberField(partial(self._others, name), hint=text("optional"), on_key=self._on_key)
            for name in self._titles
        }
        self.fields = dict(self._names)
        self._boxes = {name: box(labelled(title, self.fields[name])) for name, title in self._titles.items()}
        self.players = Stepper(1, most)
        self.players.setFixedWidth(120)
        self.players.valueChanged.connect(self._ask_names)
        self._count = box(row(labelled(text("How many play"), self.players), None))
        boxes = [(name_box, 1) for name_box in self._boxes.values()]
        names = column(row(*boxes[:8], gap=12), row(*boxes[8:], gap=12))
        self._lay_out(Label(text("Score one match"), "title"), text("Start scoring"), names, [self._count])
        self._follow_game()

    @property
    def _game(self) -> Game:
        return self.presets.game.with_seats(self.players.value())

    @property
    def _asked(self) -> list[str]:
        """The fields whose names are asked for: the two sides', or each player's."""
        if self._game.partnered:
            return list(SIDES)
        return [str(number) for number in range(1, self._game.seats + 1)]

    def _others(self, field: str) -> list[Person]:
        others = [self._names[name] for name in self._asked if name != field]
        return [other.picked_member or Person(other.text()) for other in others]

    def _follow_game(self) -> None:
        super()._follow_game()
        game = self.presets.game
        self._count.setVisible(bool(game.SEATS))
        counts = _seat_counts(game)
        self.players.setRange(counts[0], counts[-1])
        self.players.put(game.seats)
        self._ask_names()

    def _ask_names(self) -> None:
        for name, name_box in self._boxes.items():
            name_box.setVisible(name in self._asked)

    def _on_key(self, key: str) -> bool:
        """Make Enter go on to the next name. In the last one it submits the form."""
        for name, following in pairwise(self._asked):
            if key == ENTER and self.fields[name].hasFocus():
                self.fields[following].setFocus()
                return True
        return super()._on_key(key)

    def _create(self) -> Path:
        # Reading the field takes up what is still being typed in it.
        self.players.get()
        names = []
        for field in self._asked:
            title = self._titles[field]
            name = tidy(self.fields[field].text()) or tr(title)
            check_text(name, title, field)
            names.append(name)
        event = lone_table(self._game, *names)
        seated = zip(event.entrants, self._asked, strict=True)
        entrants = tuple(replace(entrant, unit=self._names[field].person.unit) for entrant, field in seated)
        event = replace(event, entrants=entrants)
        path = home_for(f"{date.today()} {tr(event_name(Snapshot(event)))}")
        create_event(path, event)
        return path


def _seat_counts(game: Game) -> list[int]:
    """Return the numbers of players with which the game can be played, from the least to the most."""
    return sorted(game.SEATS) or [game.seats]
