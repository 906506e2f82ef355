"""The checks on what is entered at one table."""

from referee_app.games.game import Game
from referee_app.games.results import Result
from referee_app.language.i18n import joined, text
from referee_app.language.refusal import Refusal
from referee_app.play.competing import Players
from referee_app.play.meetings import ONE_GAME, ScoredMatch, Terms
from referee_app.play.phone_entries import PhoneEntries
from referee_app.play.rounds import Match
from referee_app.play.sittings import Sitting
from referee_app.play.where import entry_place, game_place
from referee_app.values import limits
from referee_app.values.limits import check_count, check_range

_TABLE_NUMBER = text("A table's number")
_ENTRIES = text("Entries in one match")


def check_games(terms: Terms, match: Match, best_of: int) -> None:
    """Check each game of a table that plays the best of so many in one round."""
    if best_of == 1:
        if match.later_games:
            raise Refusal(ONE_GAME)
        check_match(terms, match)
        return
    check_count(1 + len(match.later_games), best_of, text("Games at one sitting"))
    for game in Sitting(terms, 0, match).games:
        try:
            check_match(game.terms, game.match)
        except Refusal as refusal:
            raise refusal.at(game_place(game.game_number)) from None


def check_match(terms: Terms, match: Match) -> None:
    check_range(match.table, 1, limits.NUMBER, _TABLE_NUMBER)
    check_count(len(match.entries), limits.ENTRIES, _ENTRIES)
    _check_table_size(terms, match)
    game = terms.game_at(match)
    for index, entry in enumerate(match.entries):
        try:
            check_entry(game, entry)
        except Refusal as refusal:
            raise refusal.at(entry_place(index)) from None
    game.check_facts(match)
    if match.result:
        game.finals.check_result(match.result, terms.decisive)
    if match.phones:
        check_range(len(match.phones.deals), 0, len(match.entries), text("Deals entered by phone"))
        _check_signers(ScoredMatch(terms, 0, match), match.phones)
        if match.phones.finals:
            _check_sent_finals(game, match.phones.finals)


def _check_table_size(terms: Terms, match: Match) -> None:
    seated = len(match.entrants)
    allowed = terms.competing.entrants_at_a_table(terms.game)
    if seated not in allowed and isinstance(terms.competing, Players):
        sizes = joined(sorted({allowed[0], allowed[-1]}), "–")
        raise Refusal(text("A table of this game has {sizes} players, not {n}.", sizes=sizes, n=seated))
    if seated not in allowed or len(match.sat) not in (0, seated):
        raise Refusal(text("A table of this game has {n} sides.", n=terms.game.sides))


def _check_signers(scored: ScoredMatch, phones: PhoneEntries) -> None:
    for signer in (*phones.confirmed, *phones.objectors, phones.disputed_by):
        if signer is not None and signer not in scored.signers:
            raise Refusal(text("The sheet is confirmed or disputed from a seat that this table does not have."))


def _check_sent_finals(game: Game, finals: Result) -> None:
    """Whether they need a winner is asked again when they are confirmed, since the rules may change until then."""
    if finals.forfeit or not finals.finals:
        raise Refusal(text("Only the referee can enter a forfeit."))
    game.finals.signed(finals)


def check_entry(game: Game, entry: object) -> None:
    if not isinstance(entry, game.ENTRIES):
        raise Refusal(text("This deal is of another game."))
    game.check_entry(entry)
