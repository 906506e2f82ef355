"""Void and awarded deals and too many warnings, by the house rules of a notice."""

from referee_app.games.tractor.entries import Award, Disqualification
from tests.invented import event, played
from tests.ui.driver import words_in
from tests.ui.entry.test_entry import match


def at_the_sheet(referee, **rules):
    first = played(1, 2, first_dealer="N", deals=[{"points": 100}])
    referee.open(event(4, [[first, played(3, 4)]], rules))
    referee.type("1\n")


def test_the_rare_rules_stay_out_of_sight_until_they_are_wanted(referee):
    referee.open(event(4))
    referee.click("Rules"), referee.click("All settings")
    editor = referee.page.scoring
    rare = ("throw_fine", "warnings_to_lose", "warnings_counted", "nobody_declares")

    def in_sight():
        return [name for name in rare if editor.settings[name].isVisible()]

    assert in_sight() == []
    editor.rare.setFocus()
    referee.type(" ")
    assert in_sight() == ["throw_fine", "warnings_to_lose", "nobody_declares"]
    editor.settings["warnings_to_lose"].setFocus()
    referee.type("<Ctrl+A>3\t")
    assert referee.snapshot.game.rules.warnings_to_lose == 3
    editor.rare.setChecked(False)
    assert in_sight() == ["warnings_to_lose", "warnings_counted"]


def test_a_deal_that_nobody_declared_passes_and_undo_brings_it_back(referee):
    at_the_sheet(referee, nobody_declares="deal_passes")
    with referee.answering("\n") as seen:
        referee.type("/1")
    assert "The deal passes, with no rise · East deals at 2" in seen[0]
    assert referee.snapshot.match(1, 1).sheet.position.dealer == "E"
    referee.type("<Ctrl+Z>")
    assert referee.snapshot.match(1, 1).sheet.position.dealer == "S"


def test_another_offence_needs_the_referees_own_words(referee):
    at_the_sheet(referee)

    def answer(dialog):
        referee.type("<End>\n")
        assert "Say what the offence was" in words_in(dialog)
        referee.type("接电话\n")

    with referee.answering(answer):
        referee.type("/2")
    assert match(referee).entries[-1] == Award("declarers", "other", note="接电话")


def test_the_last_warning_keeps_the_sheet_in_view_and_offers_the_loss(referee):
    at_the_sheet(referee, warnings_to_lose=2, max_deals=3)
    referee.type("100-6\n")
    assert "loses the match" not in referee.words
    referee.type("100-6\n")
    assert "队2: 2 warnings. By the rules, that loses the match." in referee.words

    def approve(dialog):
        dialog.approved_by.setFocus()
        referee.type("王\n")

    with referee.answering(approve):
        referee.click("Record the loss…")
    assert match(referee).entries[-1] == Disqualification("ew", "2 warnings", "王", stays=True)
    assert referee.snapshot.expelled == {}
    assert "loses the match" not in referee.words
