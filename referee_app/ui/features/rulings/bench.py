"""The bench: a question, the cards, and the ruling. It needs a game, but no event."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from referee_app.cards.notation import Unfinished
from referee_app.cards.pack import NO_TRUMP, RANKS, Cards, Order
from referee_app.cards.ruling import Ruling
from referee_app.event.snapshot import Snapshot
from referee_app.games.game import Game
from referee_app.games.question import Asked, Prompt, Topic
from referee_app.language.i18n import Words, listed, text, text_in
from referee_app.language.refusal import Refusal
from referee_app.reports.handouts.rules_sheet import stages_in_words
from referee_app.ui.features.rulings.reference_view import ReferenceView
from referee_app.ui.kit.cards.board import Board, trump_choice
from referee_app.ui.kit.look.language import caption, sentence
from referee_app.ui.kit.widgets.basics import Button, Callout, Label, labelled, shortcut
from referee_app.ui.kit.widgets.fields import Choice
from referee_app.ui.kit.widgets.layouts import box, column, row, rule, scrolling
from referee_app.ui.kit.widgets.questions import Tabs
from referee_app.ui.kit.widgets.roles import restyle
from referee_app.ui.kit.widgets.room import tightening, when_narrow

_BIDDERS = {"opponent": text("An opponent"), "partner": text("Their partner"), "same": text("The same player")}
_BIDDERS_WITHOUT_PARTNERS = {"opponent": text("Another player"), "same": _BIDDERS["same"]}


class Bench(QWidget):
    """Its owner adds to `context`, the row of choices above the cards, and to `foot`, below the ruling."""

    # The question comes first: its cards stay on the board, out of sight, while a rule is looked up.
    KEPT = ("_question_tab", "_typed", "level", "trump", "by", "board", "reading", "no_more", "tabs", "reference")

    judged = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._rulings = game.judge.rulings()
        self._topics = self._rulings.topics
        self.ruling: Ruling | None = None
        # The name of the question that was asked last. It is empty in a game without questions.
        self.question = ""
        # What was typed under each question, by group of cards, so that it is there when its tab is chosen again.
        self._typed: dict[str, dict[str, str]] = {}
        # The needed groups of cards when they were last judged.
        self._judged_cards: list[Cards] = []

        question_card = self._question_card()
        self._answer = self._answer_card()
        self.setLayout(tightening(row((question_card, 1), self._answer, gap=12)))
        self.tabs.chosen.connect(self._turn_to)
        self.board.changed.connect(self._judge)
        self.no_more.toggled.connect(self._judge)
        self.reading.currentIndexChanged.connect(self._judge)
        for choice in (self.level, self.trump, self.by):
            choice.currentIndexChanged.connect(self._deal_changed)
        shortcut(self, ["Ctrl+F"], self._turn_to_reference)
        self._offer_questions()

    def _question_card(self) -> QWidget:
        levels: dict[str, Words] = {rank: rank for rank in RANKS}
        levels[NO_TRUMP] = text_in("level", "NT")
        self.level = Choice(levels)
        self.level.setFixedWidth(76)
        self.trump = trump_choice()
        self.by = Choice(_BIDDERS)
        self._choice_boxes = {
            "level": box(labelled(text_in("played at", "Level"), self.level)),
            "trump": box(labelled(text("Trump"), self.trump)),
            "by": box(labelled(text("Shown now by"), self.by)),
        }
        self.context = row(*self._choice_boxes.values(), gap=10)
        self.board = Board(self._rulings.dealt, self.order)
        self._cards = box(tightening(column(row(self.context, None), (self.board, 1))))
        self.reference = ReferenceView()
        self.tabs = Tabs()
        self.clear = Button(text("Clear the cards"), self._clear, "quiet")
        heading = column(row(self.tabs, None, self.clear), rule(), gap=0)
        return box(tightening(column(heading, (self._cards, 1), (self.reference, 1), margins=(16, 6, 16, 12))), "card")

    def _answer_card(self) -> QWidget:
        self._question_title = Label(role="muted", wrap=True)
        self.verdict = Label(role="title", wrap=True)
        self.why = Label(role="spoken", wrap=True)
        self.reading = Choice()
        self.reading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._reading_box = box(labelled(text("Read as"), self.reading))
        self.no_more = QCheckBox(caption(text("The empty hands have none of the suit")))
        self.problem = Callout()
        self.aside = Callout()
        self.reveal = Button("", lambda: self.board.reveal(not self.board.revealed))
        self.foot = column()
        said = (self._question_title, self.verdict, self.why, self._reading_box)
        answer = column(*said, self.no_more, self.problem, self.aside, row(self.reveal, None), None, gap=10)
        card = box(column((scrolling(answer), 1), self.foot, margins=16), "card")
        when_narrow(card.setFixedWidth, 330, 284)
        return card

    @property
    def order(self) -> Order:
        return self._rulings.order(self.level.get(), self.trump.get())

    @property
    def asked(self) -> Asked:
        return Asked(self.board.cards, self.order, self.by.get())

    def rule_by(self, game: Game, snapshot: Snapshot | None = None) -> None:
        """Take up a game's rules. With a snapshot, the event's stages can be looked up too."""
        questions_before = self._rulings.questions
        self._rulings = game.judge.rulings(draws=snapshot is None or snapshot.allows_draws)
        topics = list(self._rulings.topics)
        if snapshot:
            topics += [Topic(title, words) for title, words in stages_in_words(snapshot)]
        self._topics = topics
        self.by.offer(_BIDDERS if self._rulings.dealt.has_partners else _BIDDERS_WITHOUT_PARTNERS)
        if questions_before.keys() != self._rulings.questions.keys():
            self._offer_questions()
            return
        if self.question and self.board.rows.keys() != self._prompt.groups.keys():
            # This table has another number of hands.
            self.board.ask_for(self._prompt.groups, self.board.typed)
        self._follow_rules()

    def _offer_questions(self) -> None:
        titles = [prompt.tab for prompt, _ in self._rulings.questions.values()]
        self.tabs.retitle([*titles, text("Look up a rule")])
        self.question = ""
        self._turn_to(0)

    def _turn_to_reference(self) -> None:
        # Its tab follows those of the questions.
        self._turn_to(len(self._rulings.questions))

    def _follow_rules(self) -> None:
        self._deal_changed()
        if self.reference.isVisibleTo(self):
            self.reference.show_topics(self._topics)

    def has_typing(self) -> bool:
        """Say whether there are cards under any question, or words in the search."""
        if self.reference.search.text():
            return True
        by_question = self._typed | {self.question: self.board.typed}
        return any(any(groups.values()) for groups in by_question.values())

    def take_focus(self) -> None:
        if self.reference.isVisibleTo(self):
            self.reference.search.take_focus()
        else:
            self.board.take_focus()

    def _turn_to(self, tab: int) -> None:
        asking = tab < len(self._rulings.questions)
        self.tabs.show_tab(tab)
        self.reference.setVisible(not asking)
        for part in (self._cards, self._answer, self.clear):
            part.setVisible(asking)
        if asking:
            self._typed[self.question] = self.board.typed
            self.question = list(self._rulings.questions)[tab]
            for name, choice_box in self._choice_boxes.items():
                choice_box.setVisible(name in self._prompt.chosen)
            self.board.ask_for(self._prompt.groups, self._typed.get(self.question))
        self._follow_rules()
        self.take_focus()

    @property
    def _question_tab(self) -> int:
        """The tab of the question that was asked last. In a game without questions, it is the only tab."""
        if not self.question:
            return 0
        return list(self._rulings.questions).index(self.question)

    @_question_tab.setter
    def _question_tab(self, tab: int) -> None:
        self._turn_to(tab)

    @property
    def _prompt(self) -> Prompt:
        prompt, _ = self._rulings.questions[self.question]
        return prompt

    def _clear(self) -> None:
        self.board.ask_for(self._prompt.groups)
        self.take_focus()

    def start_afresh(self) -> None:
        if self.question:
            self._turn_to(self._question_tab)
            self._typed.clear()
            self._clear()

    def _deal_changed(self) -> None:
        if self.question:
            # A reinforcement shows the standing cards again.
            reinforcing = "by" in self._prompt.chosen and self.by.get() == "same"
            self.board.overlapping = self._prompt.overlapping or reinforcing
            self.board.deal_with(self._rulings.dealt, self.order)

    def _judge(self) -> None:
        needed_cards = [self.board.cards[name] for name in self._prompt.needed]
        self._forget_answers_about_other_cards(needed_cards)
        trouble = self.board.trouble
        ruling = None
        if trouble is None and all(needed_cards):
            try:
                ruling = self._rule_by_chosen_reading()
            except Refusal as refusal:
                trouble = refusal

        held_back = self._ask_what_is_missing(ruling)
        if ruling is None or held_back is not None:
            self.ruling = None
            self._show_advice(held_back or self._prompt.advice)
        else:
            self.ruling = ruling
            self._show_ruling(ruling)
        self._show_trouble(trouble)
        self._offer_to_reveal()
        self.judged.emit()

    def _forget_answers_about_other_cards(self, needed_cards: list[Cards]) -> None:
        """What the referee said of the hands and of the reading holds only while the cards stay the same."""
        if needed_cards == self._judged_cards:
            return
        # A reading is about the first group alone.
        if not needed_cards or not self._judged_cards or needed_cards[0] != self._judged_cards[0]:
            self.reading.offer({})
        self._judged_cards = needed_cards
        self.no_more.setChecked(False)

    def _rule_by_chosen_reading(self) -> Ruling:
        """Offer the ways in which the cards can be read, and return the ruling for the one that is chosen."""
        prompt, judge = self._rulings.questions[self.question]
        usual = judge(self.asked)
        readings: dict[str | None, Words] = {}
        if prompt.insists:
            readings[None] = text("Choose")
        for name, words in usual.readings.items():
            readings[name] = sentence(words)
        self.reading.offer(readings)
        if len(usual.readings) < 2:
            return usual
        return judge(self.asked._replace(reading=self.reading.get()))

    def _hands(self) -> list[str]:
        """Return the names of the groups that are cards in hand, which the other players must not see."""
        return [name for name, group in self._prompt.groups.items() if group.private]

    def _ask_what_is_missing(self, ruling: Ruling | None) -> Words | None:
        """Show the questions that a ruling depends on. Return why it must be held back, or None if it need not."""
        empty_hands = [self._prompt.groups[name].title for name in self._hands() if not self.board.cards[name]]
        lacks_hands = bool(ruling and ruling.turns_on_hands and empty_hands)
        ambiguous = ruling is not None and len(ruling.readings) > 1
        self.no_more.setVisible(lacks_hands)
        self._reading_box.setVisible(ambiguous)
        if ambiguous and self.reading.get() is None:
            return self._prompt.insists
        if lacks_hands and not self.no_more.isChecked():
            return text("No ruling yet. Give the cards of the suit for: {hands}.", hands=listed(empty_hands))
        return None

    def _show_ruling(self, ruling: Ruling) -> None:
        self.board.mark(ruling.marked)
        self._question_title.say(self._prompt.title)
        self._question_title.show()
        self.verdict.say(sentence(ruling.verdict))
        restyle(self.verdict, "upheld", ruling.upheld)
        self.why.say(sentence(ruling.why))
        restyle(self.why, "role", "spoken")
        if self.board.revealed:
            self.aside.tell(ruling.aside, "warn")
        else:
            self.aside.tell("", "warn")

    def _show_advice(self, advice: Words) -> None:
        """While there is no ruling, the question stands in the verdict's place."""
        self.board.mark({})
        self._question_title.say("")
        self._question_title.hide()
        self.verdict.say(self._prompt.title)
        restyle(self.verdict, "upheld", "")
        self.why.say(advice)
        restyle(self.why, "role", "muted")
        self.aside.tell("", "warn")

    def _show_trouble(self, trouble: Refusal | None) -> None:
        if trouble is None:
            self.problem.tell("", "bad")
        elif isinstance(trouble, Unfinished):
            self.problem.tell(trouble.why, "plain")
        else:
            self.problem.tell(trouble.why, "bad")

    def _offer_to_reveal(self) -> None:
        self.reveal.setVisible(any(self.board.typed[name] for name in self._hands()))
        if self.board.revealed:
            self.reveal.say(text("Hide the cards in hand"))
        else:
            self.reveal.say(text("Reveal the cards in hand"))
