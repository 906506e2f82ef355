"""The checks on the regulations' details and on the timetable."""

from collections.abc import Sequence

from referee_app.event.arrangements import Break, BreakKind, NewDay, Regulations, Timetable
from referee_app.language.i18n import Words, listed, text
from referee_app.language.refusal import Refusal
from referee_app.values import limits
from referee_app.values.limits import check_range, check_text
from referee_app.values.settings import Setting, check_ranges

LONGEST_BREAK = 360
MOST_DAYS_LATER = 31
BREAK_NAMES: dict[BreakKind, Words] = {"lunch": text("Lunch"), "dinner": text("Dinner"), "rest": text("Rest break")}

REGULATIONS = {
    "host": Setting(text("Run by"), words=str),
    "who_may_enter": Setting(text("Who may enter"), words=str),
    "how_to_sign_up": Setting(text("How to sign up"), words=str),
    "closing_date": Setting(text("Closing date"), words=str),
    "other_matters": Setting(text("Other matters"), words=str),
    "issued_on": Setting(text("Date of issue"), words=str),
    "committee": Setting(text("Organising committee"), words=str),
    "referees": Setting(text("Referees"), words=str),
}
TEAM_SIZE = {"pairs_in_a_team": Setting(text("Pairs in a team"), 2, limits.TEAM_PAIRS, text("Not a team event"))}


def _breaks_text(breaks: Sequence[Break]) -> Words:
    said = []
    for each in breaks:
        name = BREAK_NAMES[each.kind]
        said.append(text("{what} after round {round}, {n} minutes", what=name, round=each.after_round, n=each.minutes))
    return listed(said or ["–"])


def _days_text(days: Sequence[NewDay]) -> Words:
    said = []
    for day in days:
        start = f"{day.start:%H:%M}"
        said.append(
            text("after round {round}, day +{n} at {time}", round=day.after_round, n=day.days_later, time=start)
        )
    return listed(said or ["–"])


TIMETABLE = {
    "opening": Setting(text("Opening ceremony, minutes"), 1, LONGEST_BREAK, "–"),
    "prize_giving": Setting(text("Prize-giving, minutes"), 1, LONGEST_BREAK, "–"),
    "breaks": Setting(text("Meals and rests"), words=_breaks_text),
    "days": Setting(text("Further days"), words=_days_text),
}


def check_regulations(regulations: Regulations) -> None:
    for name, setting in REGULATIONS.items():
        check_text(getattr(regulations, name), setting.title, name, limits.REGULATIONS)
    check_ranges(TEAM_SIZE, regulations)


def check_timetable(timetable: Timetable) -> None:
    check_ranges(TIMETABLE, timetable)
    pauses: list[Break | NewDay] = [*timetable.breaks, *timetable.days]
    rounds_taken = set()
    for pause in pauses:
        check_range(pause.after_round, 1, limits.ROUNDS * limits.STAGES, text("The round before a break"))
        if pause.after_round in rounds_taken:
            why = text("Round {round} is followed by two breaks. Move or remove one.", round=pause.after_round)
            raise Refusal(why)
        rounds_taken.add(pause.after_round)
    for each in timetable.breaks:
        check_range(each.minutes, 1, LONGEST_BREAK, text("A break's minutes"))
    for day in timetable.days:
        check_range(day.days_later, 1, MOST_DAYS_LATER, text("The days until play goes on"))
