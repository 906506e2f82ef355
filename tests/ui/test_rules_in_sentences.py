"""The Rules page opens on sentences, and each is a way in to its settings."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from referee_app.paths import SAMPLES
from referee_app.ui.features.start.start_screen import SAMPLE_EVENTS
from tests.invented import event
from tests.ui.test_small_screen import SMALL, misfits


def in_view(editor):
    return {name for name, setting in editor.settings.items() if setting.isVisible()}


def click_sentence(referee, sentences, words):
    (row,) = [row for row in sentences.rows if row.isVisible() and words in row.words.text()]
    QTest.mouseClick(row, Qt.MouseButton.LeftButton)
    referee.settle()
    return row


def test_a_sentence_opens_its_settings_and_follows_them(referee):
    referee.open(event(8))
    referee.click("Rules"), referee.click("Tournament")
    builder = referee.page.stage
    assert in_view(builder) == set()
    row = click_sentence(referee, builder.sentences, "minutes")
    assert in_view(builder) == {"minutes", "max_deals"}
    referee.type("\t<Ctrl+A>35\t")
    assert referee.snapshot.event.stages[0].minutes == 35 and "35 minutes" in row.words.text()
    click_sentence(referee, builder.sentences, "minutes")
    assert in_view(builder) == set()


def test_what_is_half_typed_counts_when_another_sentence_is_opened(referee):
    referee.open(event(8))
    referee.click("Rules")
    page = referee.page
    (fines,) = [row for row in page.scoring_sentences.rows if "penalty_per_card" in row.sentence.settings]
    fines.arrow.click()
    page.scoring.settings["penalty_per_card"].setFocus()
    referee.type("<Ctrl+A>25")
    page.scoring_sentences.rows[0].arrow.click()
    assert referee.snapshot.game.rules.penalty_per_card == 25 and "25" in fines.words.text()


def reached_by(referee, sentences, editor):
    reached = set()
    for row in sentences.rows:
        if row.arrow.isVisible():
            row.arrow.click()
            for _ in range(8):
                referee.settle()
            assert in_view(editor), row.words.text()
            assert list(misfits(referee.window)) == []
            reached |= in_view(editor)
    return reached


@pytest.mark.parametrize("sample", SAMPLE_EVENTS)
def test_the_sentences_lead_to_every_setting_of_the_form(referee, sample):
    referee.window.resize(*SMALL)
    referee.window.open_path(SAMPLES / f"{sample}.json")
    referee.click("Rules")
    page = referee.page
    reached = reached_by(referee, page.scoring_sentences, page.scoring)
    referee.click("All settings")
    assert reached >= in_view(page.scoring)
    if not referee.snapshot.event.is_tournament:
        return
    referee.click("Tournament")
    for index in range(len(referee.snapshot.event.stages)):
        page.stage.flow.chosen.emit(index)
        in_the_form = in_view(page.stage)
        referee.click("All settings")
        assert reached_by(referee, page.stage.sentences, page.stage) == in_the_form
        referee.click("All settings")
