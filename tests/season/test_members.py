"""Who is who across a season, what the organiser is asked, and how an answer is kept."""

import random

import pytest
from msgspec.structs import replace

from referee_app.language.refusal import Refusal
from referee_app.season.doubts import doubts_about, with_people_identified
from referee_app.season.table import SeasonTable
from tests.season.made_up import people, season


@pytest.mark.parametrize(
    ("events", "members"),
    [
        (["张_伟", "张伟", "张__伟"], ["张伟 1 2 3"]),
        (["张伟/财务处", "张伟"], ["张伟 1 2"]),
        (["张伟/财务处", "张伟/图书馆", "张伟/财务处"], ["张伟 1 3", "张伟 2"]),
        (["张伟/财务处", "张伟/图书馆", "张伟"], ["张伟 1", "张伟 2", "张伟 3"]),
        (["张伟/财务处", "张伟/图书馆", "张伟/财务处 张伟"], ["张伟 1 3", "张伟 2 3"]),
        (["张伟 张伟", "张伟"], ["张伟 1", "张伟 1", "张伟 2"]),
        (["张伟/财务处 张伟/财务处", "张伟/财务处"], ["张伟 1", "张伟 1", "张伟 2"]),
        (["张伟", "张伟/财务处 张伟"], ["张伟 1", "张伟 2", "张伟 2"]),
    ],
)
def test_one_name_is_one_person_unless_something_shows_otherwise(events, members):
    assert people(season(*events)) == members


def test_nobody_plays_twice_in_one_event_and_no_appearance_is_lost():
    chance = random.Random(25)
    for _ in range(300):
        events = [
            " ".join(chance.choices(["张伟", "张伟/甲处", "张伟/乙处", "李娜"], k=chance.randint(1, 3)))
            for _ in range(5)
        ]
        members = SeasonTable(season(*events)).members
        assert sum(len(member.appearances) for member in members) == sum(len(event.split()) for event in events)


def doubts(made):
    return doubts_about(SeasonTable(made).members)


def answered(made, *, same):
    (doubt,) = doubts(made)
    apart = [list(member.appearances.values()) for member in doubt.members]
    if same:
        return with_people_identified(made, [[each for appearances in apart for each in appearances]], "张玮")
    return with_people_identified(made, apart)


def grown(made, *events):
    return replace(season(*events), identified=made.identified)


def test_somebody_who_changed_units_is_asked_about_once():
    events = ["张伟/财务处", "张伟/图书馆"]
    made = answered(season(*events), same=True)
    made = grown(made, *events, "张伟/图书馆", "张伟")
    assert people(made) == ["张伟 1 2 3 4"]
    assert SeasonTable(made).members[0].unit == "图书馆"
    assert doubts(made) == []


def test_namesakes_are_asked_about_again_only_when_a_new_one_could_be_either():
    events = ["张伟/财务处", "张伟/图书馆"]
    made = answered(season(*events), same=False)
    assert doubts(grown(made, *events, "张伟/图书馆")) == []
    assert len(doubts(grown(made, *events, "张伟"))) == 1


def test_a_second_spelling_stays_apart_until_it_is_joined():
    events = ["张伟 李娜", "张玮 李娜", "张伟"]
    assert people(season(*events)) == ["张伟 1 3", "张玮 2", "李娜 1 2"]
    made = grown(answered(season(*events), same=True), *events, "张玮", "张伟")
    assert people(made) == ["张玮 1 2 3 4 5", "李娜 1 2"]
    assert doubts(made) == []


@pytest.mark.parametrize("events", [["张伟 张玮"], ["张伟/财务处", "张玮/图书馆"], ["张伟", "张强"]])
def test_names_that_are_clearly_two_people_raise_no_doubt(events):
    assert doubts(season(*events)) == []


def test_two_who_played_in_one_event_cannot_be_joined():
    with pytest.raises(Refusal, match="both played in “第1场”"):
        answered(season("张伟 张伟"), same=True)


def test_one_name_can_be_parted_into_two_people():
    made = season("张伟", "张伟", "张伟")
    first, second, third = SeasonTable(made).members[0].appearances.values()
    assert people(with_people_identified(made, [[first, third], [second]])) == ["张伟 1 3", "张伟 2"]
