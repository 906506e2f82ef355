"""Every game gives its rules as prose, in which each sentence knows its settings."""

import pytest
from msgspec.structs import replace

from referee_app.games.known import GAMES
from referee_app.games.tractor.game import Tractor
from referee_app.games.tractor.rules import PRESETS, Band, Bands, Hook, Rules
from referee_app.language.i18n import render


def prose(game, language="en", **how):
    return " ".join(render(said.words, language) for said in game.words.in_sentences(**how))


@pytest.mark.parametrize("name", GAMES)
def test_each_setting_has_exactly_one_sentence(name):
    game = GAMES[name]
    spoken_of = [setting for said in game.words.in_sentences() for setting in said.settings]
    assert sorted(spoken_of) == sorted(game.settings)


@pytest.mark.parametrize("name", GAMES)
def test_nothing_is_said_of_what_is_off(name):
    for game in [GAMES[name], *(preset.game for preset in GAMES[name].presets().values())]:
        assert not [word for word in ("不采用", "不限", "None") if word in prose(game, "zh")]
        assert not [word for word in ("Not used", "No limit", "None") if word in prose(game)]


def test_the_usual_bands_are_told_in_order():
    assert (
        "with none, the declarers rise 3; under 60, the declarers rise 2; under 120, the declarers rise 1; "
        "at 120, the attackers take over. Each further 60 points is one level more."
    ) in prose(Tractor())


def test_a_club_s_own_bands_are_told():
    bands = Bands((Band(None, "declarers", 1), Band(80, "attackers", 1)))
    said = prose(Tractor(rules=Rules(bands=bands)))
    assert "under 80, the declarers rise 1; at 80, the attackers take over and rise 1." in said
    assert "further" not in said


def test_a_house_rule_is_told_once_it_is_on():
    assert "go back" not in prose(Tractor())
    quick = prose(Tractor(rules=replace(PRESETS["quick-2"], hook=Hook())))
    assert "Declarers who lose at A go back to J." in quick
    assert "to 2 with the trump jack" in quick
    assert "rise by 4 at most" in quick


def test_a_knock_out_hears_nothing_of_draws():
    assert "draw" in prose(Tractor())
    assert "draw" not in prose(Tractor(), draws=False)
