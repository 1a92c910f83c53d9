"""All that the page needs after each change, but for the floor."""

from sim.board.editing.transaction import Transaction
from sim.board.storage.working_copy import WorkingCopy
from sim.board.views.floor import floor_key
from sim.board.views.form_fields import Field
from sim.board.views.forms import rules_field
from sim.board.views.listing import Entry, entries_of
from sim.board.views.tokens import Token, tokens_of
from sim.board.views.warnings import Alert, doubts_about, problems_of
from sim.board.web.models import Model
from sim.chances import UNSEEN
from sim.disk import file_stem, unused_name
from sim.errors import printable
from sim.scenario.document import KeyPath


class Aim(Model):
    """The chance that leads, in words."""

    label: str
    word: str
    doing: str


class State(Model):
    revision: int  # counts every change, a save included
    reordered: int  # the last revision that may have renumbered a list
    content: str  # changes only with what is played
    floor: str
    name: str
    file: str | None
    party_file: str | None
    suggested_file: str
    unsaved: bool
    conflict: bool  # the file changed elsewhere, in a way that clashes with unsaved work
    restored: bool  # it has just come back from a draft
    notice: str
    can_undo: bool
    can_redo: bool
    ready: bool  # to be played
    aim: Aim
    rules: Field  # the rule set, which is chosen beside the odds
    problems: list[Alert]
    doubts: list[Alert]
    tokens: list[Token]
    entries: dict[str, list[Entry]]
    kept: list[str]  # the names of what advice must leave alone
    # These answer a gesture.
    made: KeyPath | None
    renamed: tuple[KeyPath, KeyPath] | None
    side_effects: str


def state_of(copy: WorkingCopy, change: Transaction | None = None) -> State:
    snapshot, entries = copy.snapshot, entries_of(copy.snapshot)
    suggested = unused_name(snapshot.home / f"{file_stem(snapshot.title).lower()}.yaml")
    aim = snapshot.scenario.aim if snapshot.scenario else UNSEEN
    return State(
        revision=copy.revision,
        reordered=copy.reordered,
        content=snapshot.content,
        floor=floor_key(snapshot),
        name=snapshot.title,
        file=printable(copy.file.name) if copy.file else None,
        party_file=snapshot.party.name if snapshot.party else None,
        suggested_file=suggested.name,
        unsaved=copy.unsaved,
        conflict=copy.conflict,
        restored=copy.restored,
        notice=copy.notice,
        can_undo=bool(copy.earlier),
        can_redo=bool(copy.undone),
        ready=not snapshot.build.problems,
        aim=Aim(label=aim.label, word=aim.word, doing=aim.doing),
        rules=rules_field(snapshot),
        problems=problems_of(snapshot),
        doubts=doubts_about(snapshot),
        tokens=tokens_of(snapshot),
        entries=entries,
        kept=copy.kept,
        made=change.made if change else None,
        renamed=change.renamed if change else None,
        side_effects=" ".join(change.notes) if change else "",
    )
