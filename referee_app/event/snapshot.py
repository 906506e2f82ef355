"""One frozen state of an event with everything derived from it: what every view reads."""

from collections.abc import Iterator, Mapping
from copy import copy

from msgspec.structs import replace

from referee_app.event.model import Event
from referee_app.formats.forecast import USUAL_FIELD
from referee_app.formats.known import scored_stages
from referee_app.formats.scored import ScoredStage
from referee_app.formats.stage import Stage
from referee_app.language.i18n import Words, text
from referee_app.language.refusal import Refusal, quoted
from referee_app.play.field import Field, TeamField
from referee_app.play.meetings import ScoredMatch
from referee_app.play.scored import RoundPlace, ScoredRound
from referee_app.play.team_round import scored_round
from referee_app.play.where import round_name
from referee_app.system.progress import Tick
from referee_app.tournament.standings import Standing
from referee_app.values import limits


def _scored_rounds(event: Event, known: list[ScoredRound]) -> list[ScoredRound]:
    """Return all the event's rounds. The `known` ones of an earlier snapshot lend their arithmetic."""
    rounds: list[ScoredRound] = []
    for stage_index, stage in enumerate(event.stages):
        terms = stage.terms(event.game, event.competing)
        for position, stored in enumerate(stage.rounds):
            place = RoundPlace(len(rounds) + 1, stage_index, position)
            previous = rounds[-1] if position and terms.looks_back else None
            old = None
            if len(rounds) < len(known) and known[len(rounds)].terms == terms:
                old = known[len(rounds)]
            if old and old.place == place and old.stored is stored and old.previous is previous:
                rounds.append(old)
            else:
                rounds.append(scored_round(terms, stored, place, old, previous))
    return rounds


class Snapshot(Field):
    """An event with its rounds and stages scored. Given the `earlier` snapshot, only changed matches are scored."""

    def __init__(self, event: Event, earlier: "Snapshot | None" = None) -> None:
        self.event = event
        self.measures = event.game.measures
        rounds = _scored_rounds(event, earlier.rounds if earlier else [])
        super().__init__(event.game, event.competing, event.entrants, rounds, event.seed, event.first_table)
        self._teams: TeamField | None = None
        if event.teams:
            self._teams = TeamField(self, event.teams, earlier._teams if earlier else None)
        self._then: dict[tuple[int, int], Snapshot | None] = {}
        earlier_stages = earlier.stages if earlier else []
        self.stages: list[ScoredStage] = scored_stages(event.stages, self.field, earlier_stages)

    @property
    def field(self) -> Field:
        """What the stages pair and rank: the teams, or else the entrants themselves."""
        return self._teams or self

    @property
    def likely_field(self) -> int:
        """How many competitors to plan for. It is those expected, until teams are made or a round is paired."""
        if self.event.expected and not (self.rounds or self._teams):
            return self.event.expected
        entered = len(self.field.entrants)
        return entered if entered > 1 else USUAL_FIELD

    @property
    def waiting_for_partners(self) -> list[int]:
        """The numbers of those who signed up alone, and have neither a partner yet nor withdrawn."""
        return [each.number for each in self.event.entrants if each.needs_partner and each.withdrawn_from is None]

    def competitor_of(self, pair: int) -> int:
        """Return the competitor for which an entrant sits, which is 0 for a pair that is in no team yet."""
        return self.competing.competitor_of(pair)

    def as_in(self, round_number: int, entry: int = limits.ENTRIES) -> "Snapshot":
        """Return a snapshot, for display only, whose entrants have the people who played that round or that entry."""
        if (round_number, entry) not in self._then:
            self._then[round_number, entry] = self._as_in(self.round(round_number), entry)
        return self._then[round_number, entry] or self

    def _as_in(self, played: ScoredRound, entry: int) -> "Snapshot | None":
        """Return None where nobody differs, so that a snapshot never holds itself and can be freed at once."""
        sat: dict[int, tuple[int, ...]] = {}
        for match in played.stored.matches:
            sat.update(zip(match.entrants, match.sat, strict=False))
        changed = [pair for pair in self.event.entrants if pair.substitutions or sat.get(pair.number)]
        if not changed:
            return None
        then = copy(self)
        then._then = {}
        then.entrants = dict(self.entrants)
        for pair in changed:
            then.entrants[pair.number] = pair.as_in(played.number, entry, sat.get(pair.number, ()))
        return then

    def score_all(self, tick: Tick) -> None:
        """Score every match now, where the progress can be shown. Otherwise each is scored when it is first read."""
        tick(0)
        for played in self.published:
            _ = played.records
            tick(played.number / len(self.rounds))

    @property
    def individual(self) -> bool:
        """Whether the game is one in which each player scores alone."""
        return not self.game.partnered

    @property
    def ranks_by_places(self) -> bool:
        """Whether the event is over, and its final places say more than any one stage's standings."""
        has_tiers = bool(self.event.awards) and self.event.is_tournament
        return self.over and (has_tiers or len(self.stages) > 1 or self.bracket_stage is not None)

    @property
    def idle_settings(self) -> set[str]:
        """The stages' settings that do not matter with this event's prizes."""
        idle = set()
        if self.event.awards:
            idle.add("prizes")
        if not self.event.unit_ranking:
            idle.add("unit_pairs")
        return idle

    @property
    def draft(self) -> ScoredRound | None:
        return self.rounds[-1] if len(self.rounds) > len(self.published) else None

    @property
    def without_draft(self) -> "Snapshot":
        """The same event without a round that is not yet published, as players may see it."""
        if self.draft is None:
            return self
        stages = list(self.event.stages)
        stages[self.draft.stage] = replace(stages[self.draft.stage], rounds=stages[self.draft.stage].rounds[:-1])
        return Snapshot(replace(self.event, stages=tuple(stages)), self)

    @property
    def current(self) -> ScoredRound | None:
        """The latest published round."""
        return self.published[-1] if self.published else None

    @property
    def stage_index(self) -> int:
        return self.current.stage if self.current else 0

    @property
    def league(self) -> ScoredStage | None:
        """The stage that has published the latest round, if it is a league."""
        stage = self.stages[self.stage_index]
        if stage.rounds and stage.settings.is_league:
            return stage
        return None

    @property
    def has_league(self) -> bool:
        """Whether any stage is a league, even one that is over or has not begun."""
        return any(stage.is_league for stage in self.event.stages)

    @property
    def meets_in_a_hall(self) -> bool:
        """Whether any stage is played round by round, with everybody at their tables at one time."""
        return not all(stage.is_league for stage in self.event.stages)

    @property
    def open_rounds(self) -> list[ScoredRound]:
        """The rounds on which nothing later has been built: all those of a league, or else the latest."""
        if self.league:
            return self.league.rounds
        return self.published[-1:]

    def open_matches(self, entrant: int | None = None) -> list[ScoredMatch]:
        """Return the matches that may be played now and have no result, or only those of one entrant."""
        matches = []
        for played in self.open_rounds:
            for table in played.missing:
                if entrant is None or played.table_of.get(entrant) == table:
                    matches.append(played.tables[table])
        return matches

    @property
    def planned_rounds(self) -> int:
        return sum(stage.likely_length for stage in self.stages)

    @property
    def unfinished(self) -> ScoredRound | None:
        return next((played for played in self.published if played.missing), None)

    @property
    def stage_to_pair(self) -> ScoredStage | None:
        """The stage that the next round belongs to, or None once the event is over."""
        waits_for_results = any(played.missing or played.undecided for played in self.published)
        for stage in self.stages[self.stage_index :]:
            if waits_for_results or not stage.finished:
                return stage
        return None

    @property
    def bracket_stages(self) -> list[ScoredStage]:
        return [stage for stage in self.stages if stage.settings.DECISIVE]

    @property
    def begun_brackets(self) -> list[ScoredStage]:
        return [stage for stage in self.bracket_stages if stage.rounds]

    @property
    def drawn_stages(self) -> list[ScoredStage]:
        """The stages that have a schedule or a bracket."""
        return [stage for stage in self.stages if stage.settings.DRAWN]

    @property
    def scheduled_stages(self) -> list[ScoredStage]:
        return [stage for stage in self.drawn_stages if not stage.settings.DECISIVE]

    @property
    def bracket_stage(self) -> ScoredStage | None:
        """The knock-out that is in play, or else the next one, or else the latest."""
        latest = None
        for latest in self.bracket_stages:
            if latest.index >= self.stage_index:
                break
        return latest

    @property
    def allows_draws(self) -> bool:
        return not all(stage.DECISIVE for stage in self.event.stages)

    @property
    def over(self) -> bool:
        return self.stage_to_pair is None

    def is_settled(self, round_number: int, table: int | None = None) -> bool:
        """Say whether a later round or a final place rests on a round or table, so that a change needs a reason."""
        if not self.event.is_tournament or round_number > len(self.published):
            return False
        played = self.round(round_number)
        if played not in self.open_rounds or self.over:
            return True
        bracket = self.stages[played.stage].bracket
        if not bracket or not table:
            return False
        node = bracket.node_of(played, table)
        return bool(node and node.decided and node.tree_round == bracket.last)

    @property
    def has_results(self) -> bool:
        return any(match.started for played in self.published for match in played.stored.matches)

    def round(self, number: int) -> ScoredRound:
        if not 1 <= number <= len(self.rounds):
            raise Refusal(text("Round {round} has not been paired.", round=quoted(number)))
        return self.rounds[number - 1]

    def match(self, round_number: int, table: int) -> ScoredMatch:
        scored = self.round(round_number).tables.get(table)
        if scored is None:
            raise Refusal(text("There is no table {table}.", table=quoted(table)), "table").at(round_name(round_number))
        return scored

    def stage_of(self, played: ScoredRound) -> Stage:
        return self.event.stages[played.stage]

    def minutes(self, played: ScoredRound) -> int | None:
        return self.stages[played.stage].minutes(played)

    def standings(self, stage: int, after: int | None = None) -> list[Standing]:
        return self.stages[stage].ranking.standings(after)

    def flags(self, played: ScoredRound, scored: ScoredMatch) -> Mapping[str, Words]:
        """Return the match's own flags, and those that only its meeting or its stage can see."""
        joint = played.meeting_at(scored.match.table).joint_flags
        return scored.flags | joint | self.stages[played.stage].words.flags(played, scored)

    def all_flags(self) -> Iterator[tuple[int, int, str, Words]]:
        """Yield the round, table, code and words of every flag in the published rounds."""
        for played in self.published:
            for table, scored in played.tables.items():
                for code, why in self.flags(played, scored).items():
                    yield played.number, table, code, why
