"""The presets' arithmetic worked out a second time, from the stored facts and with none of the app's code."""

from dataclasses import dataclass, field

from referee_app.games.tractor.entries import Adjustment, Award, Deal, Disqualification, Void

LEVELS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "A+"]
JACK, ACE, PASSED = map(LEVELS.index, ["J", "A", "A+"])
SEATS = "NWSE"
OTHER = {"ns": "ew", "ew": "ns"}


def side_of(seat):
    return "ns" if seat in "NS" else "ew"


def verdict(rules, entry):
    """Whether the attackers take over, and the winners' rise."""
    if isinstance(entry, Award):
        return (True, rules.takeover_levels) if entry.award == "attackers" else (False, 1)
    times = {None: 0, "1": rules.multiplier_per_card, "22": 4 * rules.multiplier_per_card}[entry.capture]
    total, band = entry.points + entry.bottom * times, 20 * rules.decks
    if total < 2 * band:
        return False, 3 if total == 0 else 2 if total < band else 1
    return True, min(rules.takeover_levels + total // band - 2, rules.attackers_cap or PASSED)


@dataclass
class Play:
    """A match after some entries."""

    dealer: str | None
    steps: dict = field(default_factory=lambda: {"ns": 0, "ew": 0})
    disqualified: str | None = None
    has_dealt: bool = False

    @property
    def ended(self):
        return bool(self.disqualified) or PASSED in self.steps.values()

    def counts(self, entry):
        if isinstance(entry, Deal | Award | Void):
            return not self.ended
        return not self.disqualified and not (isinstance(entry, Adjustment) and self.steps[entry.adjust] == PASSED)

    def enter(self, rules, entry):
        if isinstance(entry, Disqualification):
            self.disqualified, winner = entry.disqualify, OTHER[entry.disqualify]
            self.steps[winner] = min(self.steps[winner] + 5, PASSED)
        elif isinstance(entry, Adjustment):
            self.steps[entry.adjust] = max(0, min(self.steps[entry.adjust] + entry.levels, ACE))
        elif isinstance(entry, Void):
            if entry.undeclared and rules.nobody_declares == "deal_passes" and self.has_dealt:
                self.dealer = SEATS[(SEATS.index(self.dealer) + 1) % 4]
        else:
            self.has_dealt = True
            declarers, (taken_over, rise) = side_of(self.dealer), verdict(rules, entry)
            winner = OTHER[declarers] if taken_over else declarers
            held = rules.must_play and (taken_over or self.steps[winner] < ACE)
            self.steps[winner] = min(self.steps[winner] + rise, ACE if held else PASSED)
            if taken_over and rules.fall_back and self.steps[declarers] == ACE:
                self.steps[declarers] = JACK
            self.dealer = SEATS[(SEATS.index(self.dealer) + (1 if taken_over else 2)) % 4]


def play(rules, match):
    state = Play(match.first_dealer)
    for entry in match.entries:
        if state.counts(entry):
            state.enter(rules, entry)
    return state


def result(rules, match, system):
    """As `show` gives it."""
    signed, state = match.result, play(rules, match)
    if signed and signed.forfeit:
        return {"levels": None, "winner": OTHER.get(signed.forfeit), "forfeit": signed.forfeit}
    ns, ew = map(LEVELS.index, signed.finals) if signed else state.steps.values()
    ahead = None if ns == ew else "ns" if ns > ew else "ew"
    if signed:
        winner = signed.winner or ahead
    elif state.ended or match.closed:
        holder = side_of(state.dealer) if rules.equal_levels == "holder" and state.dealer else None
        winner = OTHER.get(state.disqualified) or ahead or holder
        if winner is None and system == "knockout":
            return None
    else:
        return None
    return {"levels": [LEVELS[ns], LEVELS[ew]], "winner": winner}


def merit(stage, number):
    """Match points, level difference, and the levels reached from the latest round back, in a stage of `show`."""
    points, difference, reached = 0, 0, []
    for played in stage["rounds"]:
        if number in played["byes"] and stage["system"] != "swiss":
            continue
        points += 2 * (number in played["byes"])
        own = next((match for match in played["matches"] if number in (match["ns"], match["ew"])), None)
        if own:
            forfeit = (own["result"] or {}).get("forfeit")
            away = forfeit == "both" or (forfeit and own[forfeit] == number)
        else:
            away = number not in played["byes"] and stage["system"] != "knockout"
        difference -= PASSED if away else 0
        reached.insert(0, 0)
        for match in played["matches"]:
            if number in (match["ns"], match["ew"]) and match["result"]:
                side, winner = "ns" if match["ns"] == number else "ew", match["result"]["winner"]
                steps = dict(zip(OTHER, map(LEVELS.index, match["result"]["levels"] or ()), strict=False))
                points += 2 if winner == side else 1 if steps and not winner else 0
                reached[0] = steps.get(side, 0)
                if steps and winner:
                    difference += max(0, steps[winner] - steps[OTHER[winner]]) * (1 if winner == side else -1)
    return points, difference, reached


def expelled(rounds):
    return {
        match.pair(entry.disqualify)
        for played in rounds
        for match in played.matches
        for entry in match.entries
        if isinstance(entry, Disqualification) and not entry.stays
    }
