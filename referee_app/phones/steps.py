"""The steps of an act on a phone: its questions, and then the page on which it is checked before it is sent."""

from collections.abc import Callable

from msgspec.structs import replace

from referee_app.desk.scoring.from_phone import OwnSheet
from referee_app.games.guide import Answers, Ask, Option
from referee_app.language.i18n import Words, counted, joined, listed, sentences, text
from referee_app.language.refusal import Refusal
from referee_app.phones.lists import entries_of, scoreboard
from referee_app.phones.pages import Context, Said
from referee_app.phones.status import Step
from referee_app.phones.voice import voice_of

# An answer that asks for the typed figures again, with what was typed filled in.
_RETYPE = "retype"
# What a step's page has unless the step says otherwise.
_BLANK: Context = {"remarks": [], "options": [], "score": None, "entries": [], "warning": "", "danger": False}


def step_page(sheet: OwnSheet, step: Step, answers: Answers) -> tuple[str, Context]:
    """Return the template and the context of the next question, or of the review once all are answered."""
    context = _BLANK | _PAGES[step](sheet, answers)
    if "ask" in context:
        return "ask", context
    return "review", context


def take_back_title(sheet: OwnSheet) -> Words:
    if sheet.phones.finals:
        return text("Take back the final {figures}", figures=sheet.at.game.measures.figures)
    return text("Take back the last deal")


def _deal(sheet: OwnSheet, answers: Answers) -> Context:
    title = text("Deal {number}", number=sheet.scored.sheet.deals + 1)
    deal = sheet.deal_step(answers)
    if isinstance(deal, Ask):
        return {"title": title, "ask": deal}
    assert sheet.guide is not None
    after = sheet.with_deal(deal)
    effect = sheet.guide.effect(after.sheet, len(after.sheet.rows) - 1, sheet.names)
    follows = joined([effect, sheet.guide.what_next(after.sheet, sheet.names)])
    return {
        "title": title,
        "state": text("Not saved yet. Check it, then save."),
        "main": deal.arithmetic,
        "follows": follows,
        "remarks": deal.remarks,
        "score": scoreboard(sheet, after.with_match(replace(after.match, phones=None))),
        "options": deal.options,
        "button": text("Save"),
    }


def _finals(sheet: OwnSheet, answers: Answers) -> Context:
    title = sheet.at.game.measures.finals
    form = sheet.finals_form
    is_typed = not form.offered
    if is_typed and _RETYPE in answers:
        return {"title": title, "ask": form.to_type}
    try:
        finals = form.step(answers)
    except Refusal as refusal:
        # The question is asked again, below the reason.
        said = Said(refusal.why, "bad")
        if is_typed:
            return {"title": title, "ask": form.to_type, "said": said}
        return {"title": title, "ask": form.step({}), "said": said}
    if isinstance(finals, Ask):
        return {"title": title, "ask": finals}
    signed = sheet.scored.with_match(replace(sheet.at.match, result=finals))
    for_the_referee = sheet.scored.decisive and signed.outcome and signed.outcome.winner is None
    if for_the_referee:
        follows: Words = text("The referee will say who goes on.")
        button = text("Send")
    else:
        follows = voice_of(sheet).rule
        button = text("Confirm and send")
    return {
        "title": title,
        "state": text("Not sent yet. Check it, then send."),
        "main": sheet.headline(finals),
        "follows": follows,
        "score": scoreboard(sheet, signed),
        "options": _ways_to_mend(sheet, answers, is_typed),
        "button": button,
    }


def _ways_to_mend(sheet: OwnSheet, answers: Answers, is_typed: bool) -> list[Option]:
    measures = sheet.at.game.measures
    if is_typed:
        return [Option(text("Change the {figures}", figures=measures.figures), {**answers, _RETYPE: "1"})]
    options = []
    for field, name in sheet.finals_form.named.items():
        title = text("Change {name}'s {figure}", name=name, figure=measures.figure)
        # Only the other sides' answers are kept, so this side's is asked for again.
        options.append(Option(title, {other: answers[other] for other in sheet.finals_form.named if other != field}))
    return options


def _take_back(sheet: OwnSheet, answers: Answers) -> Context:
    if sheet.phones.finals:
        taken_back = sheet.headline()
    else:
        last = len(sheet.at.match.entries) - 1
        taken_back = sheet.entry_text(last)
    return {
        "title": take_back_title(sheet),
        "state": text("It is still on the sheet."),
        "main": taken_back,
        "follows": text("It goes from every phone at the table, and can then be entered again."),
        "button": text("Take it back"),
        "danger": True,
    }


def _confirm(sheet: OwnSheet, answers: Answers) -> Context:
    deals = sheet.scored.sheet.deals
    title: Words = text("Result")
    if deals:
        title = counted("Result after {n} deal", "Result after {n} deals", deals)
    warning = None
    if not sheet.phones.finals:
        warning = sheet.at.warning_before_closing()
    voice = voice_of(sheet)
    follows: Words = sentences([voice.rule, text("Only the referee can change it then.")])
    if sheet.with_own_confirmation().settled:
        follows = text(
            "Confirmed so far by {names}, so yours makes it the result. Only the referee can change it then.",
            names=listed(map(sheet.name_of, sheet.scored.confirmed)),
        )
    options = []
    if sheet.why_not("dispute") is None:
        options.append(Option(voice.disagree, {"do": "dispute"}))
    return {
        "title": title,
        "state": text("Not confirmed yet. Check it, then confirm."),
        "warning": warning,
        "main": sheet.headline(),
        "follows": follows,
        "score": scoreboard(sheet, sheet.scored),
        "options": options,
        "entries": entries_of(sheet),
        "button": text("Confirm"),
    }


def _withdraw(sheet: OwnSheet, answers: Answers) -> Context:
    return {
        "title": voice_of(sheet).withdraw,
        "state": text("Your confirmation still stands."),
        "main": sheet.headline(),
        "follows": text("It stays on the sheet, to be mended or confirmed again. The others are told."),
        "score": scoreboard(sheet, sheet.scored),
        "button": text("Withdraw it"),
        "danger": True,
    }


def _dispute(sheet: OwnSheet, answers: Answers) -> Context:
    return {
        "title": voice_of(sheet).disagree,
        "state": text("The others have not been told yet."),
        "main": sheet.headline(),
        "follows": text("It does not become the result. The figures are kept, for anybody at the table to mend."),
        "score": scoreboard(sheet, sheet.scored),
        "button": text("Tell them"),
        "danger": True,
    }


def _uncall(sheet: OwnSheet, answers: Answers) -> Context:
    return {
        "title": text("We no longer need the referee"),
        "state": text("The referee has been called."),
        "main": text("Cancel the call?"),
        "follows": text("The referee will not come to your table."),
        "button": text("Cancel the call"),
        "danger": True,
    }


_PAGES: dict[Step, Callable[[OwnSheet, Answers], Context]] = {
    "deal": _deal,
    "finals": _finals,
    "take_back": _take_back,
    "confirm": _confirm,
    "withdraw": _withdraw,
    "dispute": _dispute,
    "uncall": _uncall,
}
# Looking up what a phone sent in this gives a checked `Step`. Only a call has no page, since one tap sends it.
STEPS_WITH_A_PAGE = {str(step): step for step in _PAGES}
