"""A list of stages in the words of a notice."""

from collections.abc import Iterable, Iterator, Sequence

from referee_app.formats.forecast import Leg, forecast
from referee_app.formats.neighbours import neighbours, titles_of
from referee_app.formats.stage import Stage
from referee_app.games.game import Game
from referee_app.games.words import Sentence
from referee_app.language.i18n import Words, sentences, text
from referee_app.play.competing import Competing
from referee_app.tournament.measures import Measures
from referee_app.tournament.tiebreaks import tiebreaks_text
from referee_app.values.points import exact, number_text

_UNPLAYED = ("absence", "absent_points", "forfeit_points", "forfeit_diff", "bye_points", "bye_diff")


def notice(
    stages: Sequence[Stage], entered: int, game: Game, competing: Competing, *, seeded: bool = False
) -> list[Words]:
    """Return a paragraph for each stage. In an event that is `seeded`, even the first is not drawn by lot."""
    legs = forecast(stages, entered, game)
    paragraphs: list[Words] = []
    for index in range(len(legs)):
        parts = [said.words for said in stage_in_sentences(stages, index, entered, game, competing, seeded=seeded)]
        title = titles_of(stages, game)[index]
        if len(legs) > 1:
            title = text("Stage {n} ({title})", n=index + 1, title=title)
        paragraphs.append(text("{place}: {why}", place=title, why=sentences(parts)))
    return paragraphs


def stage_in_sentences(
    stages: Sequence[Stage], index: int, entered: int, game: Game, competing: Competing, *, seeded: bool = False
) -> list[Sentence]:
    """Return what a notice says of one stage, subject by subject. Each of the stage's settings is in one sentence."""
    legs = forecast(stages, entered, game)
    stage = legs[index].stage
    followed = index + 1 < len(legs)
    before = _on_subject(_field_text(legs, index), "size", "crossing")
    after = _on_subject(_time_text(stage), "minutes", "round_minutes", "max_deals")
    after += _on_subject(_meeting_text(stage, game, competing), "team_score")
    if not stage.DECISIVE:
        after += _on_subject(_points_text(stage, game), "match_points", "level_points", "level_points_on", "level_cap")
        after += _on_subject(_unplayed_text(stage, game), *_UNPLAYED)
        after += _on_subject(_ranking_text(stage, game, carried=stage.carries and index > 0), "tiebreaks", "carry")
    # Whatever no other sentence speaks of belongs to the one that says how the stage is played.
    spoken_of = {name for said in before + after for name in said.settings}
    the_rest = [name for name in stage.offered_settings(game) if name not in spoken_of]
    applying = _as_it_applies(stages, index, game)
    by_lot = index == 0 and not seeded
    how_it_is_played = [*applying.draw_notice(by_lot=by_lot), *applying.notice(legs[index].field, followed)]
    return before + _on_subject(how_it_is_played, *the_rest) + after


def _on_subject(parts: Iterable[Words], *settings: str) -> list[Sentence]:
    """Return the parts as one sentence about these settings, or nothing if there is nothing to say."""
    said = list(parts)
    if not said:
        return []
    return [Sentence(sentences(said), settings)]


def _as_it_applies(stages: Sequence[Stage], index: int, game: Game) -> Stage:
    """Return a stage without the settings that have no effect where it stands, which a notice must not announce."""
    stage = stages[index]
    return stage.without(*stage.idle_settings(game, *neighbours(stages, index)))


def _field_text(legs: Sequence[Leg], index: int) -> Iterator[Words]:
    """Yield who takes part in a stage, unless it is the first and takes everybody."""
    leg = legs[index]
    if index == 0:
        if leg.field < leg.offered:
            yield text("The first {n} by lot take part.", n=leg.field)
        return
    before = legs[index - 1]
    takes_all_passed = leg.field == before.passes
    from_each_group = before.stage.from_each_group
    if not leg.stage.selects([earlier.stage for earlier in legs[:index]]):
        yield text("Everybody plays on.")
    elif before.stage.DECISIVE and takes_all_passed:
        yield text("The {n} who are unbeaten go on.", n=leg.field)
    elif before.stage.from_each_table and takes_all_passed:
        each = before.stage.from_each_table
        yield text("The best {each} at each table of the last round go on, {n} in all.", each=each, n=leg.field)
    elif from_each_group and takes_all_passed:
        yield text("The best {each} of each group go on, {n} in all.", each=from_each_group, n=leg.field)
    elif from_each_group:
        yield text("The best {n} go on, by their place in the group and then their points per match.", n=leg.field)
    else:
        yield text("The best {n} go on.", n=leg.field)


def _time_text(stage: Stage) -> Iterator[Words]:
    if stage.minutes and not stage.is_league:
        yield stage.time_limit_text()
    else:
        yield text("There is no time limit.")
    if stage.round_minutes and not stage.is_league:
        yield text("Otherwise: {times}.", times=stage.minutes_text(stage.round_minutes))
    if stage.max_deals:
        yield text("At most {n} deals.", n=stage.max_deals)


def _meeting_text(stage: Stage, game: Game, competing: Competing) -> Iterator[Words]:
    """Yield how several tables make up one meeting, where they do."""
    if competing.AT_SEVERAL_TABLES:
        yield _team_text(stage, game)
        if stage.absence == "heaviest_defeat":
            yield from team_absence_text(game)


def _team_text(stage: Stage, game: Game) -> Words:
    if game.by_boards:
        return text("A meeting of two teams is decided on boards won.")
    if stage.team_score == "tables":
        return text("A meeting of two teams is decided on tables won.")
    return text(
        "A meeting of two teams is decided on the sum of its tables' {difference}s.",
        difference=game.measures.difference,
    )


def margin_text(stage: Stage, measures: Measures) -> Words:
    if stage.ranking(measures).on_own_steps:
        return _own_steps_text(stage)
    margin = text(
        "Each 1 of {difference} adds {points} for the winner, and takes as much from the loser.",
        difference=measures.difference,
        points=exact(stage.level_points),
    )
    parts = [margin]
    if stage.level_cap:
        parts.append(text("The margin counts up to {n}.", n=stage.level_cap))
    return sentences(parts)


def _own_steps_text(stage: Stage) -> Words:
    parts = [text("Each level that a side has risen adds {points}, win or lose.", points=exact(stage.level_points))]
    if stage.level_cap:
        parts.append(text("The rise counts up to {n}.", n=stage.level_cap))
    return sentences(parts)


def absence_text(stage: Stage, game: Game) -> Iterator[Words]:
    """Yield what a forfeit or a missed round costs one pair."""
    difference = game.measures.difference
    if stage.absence == "heaviest_defeat" and game.heaviest_defeat:
        yield text(
            "Staying away counts as the heaviest defeat, a {difference} of −{n}.",
            difference=difference,
            n=game.heaviest_defeat,
        )
    elif stage.absence == "heaviest_defeat":
        yield text(
            "Staying away counts one less than the stage's worst {difference} up to that round.", difference=difference
        )
    elif game.measures.below_zero:
        yield text("Not coming counts one less than the stage's worst score and difference.")
    elif stage.forfeit_diff:
        yield text("A forfeit is won and lost by {n}.", n=stage.forfeit_diff)
    if stage.absent_points is not None:
        yield text("Points for staying away: {points}.", points=number_text(exact(stage.absent_points)))


def team_absence_text(game: Game) -> Iterator[Words]:
    """Yield what staying away costs a team, where it counts as the heaviest defeat."""
    if game.duplicate:
        yield text("A team that forfeits either table forfeits the meeting.")
    elif game.heaviest_defeat:
        yield text("A forfeited table counts as {n}:0 for the pair that came.", n=game.heaviest_defeat)
    else:
        yield text("A forfeited table is won and lost by one more than the stage's widest margin up to that round.")
    yield text("If a whole team stays away, that is counted for each of its pairs and added up.")


def _points_text(stage: Stage, game: Game) -> Iterator[Words]:
    measures = game.measures
    win, draw, loss = map(exact, stage.match_points)
    yield text("A win gives {win}, a draw {draw} and a loss {loss}.", win=win, draw=draw, loss=loss)
    if not game.partnered:
        yield text("A player gets the mean of those against each of the others at the table.")
    if stage.level_points:
        yield margin_text(stage, measures)


def _unplayed_text(stage: Stage, game: Game) -> Iterator[Words]:
    """Yield what a forfeit, a missed round and a bye give."""
    if stage.forfeit_points is not None:
        yield text("A win by forfeit gives {points}.", points=exact(stage.forfeit_points))
    yield from absence_text(stage, game)
    if stage.FOR_PLAYERS:
        yield text("Sitting out gives {points}.", points=stage.ranking(game.measures).points(stage.BYE))
    elif stage.bye_points is not None and stage.BYE.kind == "bye":
        yield text("A bye gives {points}.", points=exact(stage.bye_points))


def _ranking_text(stage: Stage, game: Game, *, carried: bool) -> Iterator[Words]:
    if carried:
        yield text("The points of the stage before are carried.")
    if stage.tiebreaks:
        yield text("Equal points are parted by: {tiebreaks}.", tiebreaks=tiebreaks_text(game.measures, stage.tiebreaks))
