"""Checking a sheet against the creation rules, the GM's free dots, and signing it off."""

from bot.errors import RefusalError
from bot.play import finding
from bot.play.characters import sheets, showing
from bot.play.replies import Reply, private
from bot.play.scene import Scene
from bot.rules.advancement import Audit, Budget
from bot.rules.cards import Card, Section, Tone
from bot.rules.editing import apply_clause, clauses_in_order, crediting, editing
from bot.words.markup import bold


async def check(scene: Scene, character: str | None) -> Reply:
    subject = await showing.readable(scene, character)
    figure = scene.figure(subject)
    if creature := figure.book.creature_of(figure.sheet):
        line = f"It is the bestiary's {creature.name}, so the creation rules don't apply."
        return private(Card("Nothing to check", str(figure), [line]))
    return private(audit_card(scene.games[subject.game].advancement.audit(figure), str(figure)))


def audit_card(audit: Audit, subject: str) -> Card:
    if not audit.legal:
        title, tone = "Not a legal starting character", Tone.BAD
    elif audit.approvals:
        title, tone = "Legal with the GM's approval", Tone.PLAIN
    elif any(budget.left for budget in audit.budgets):
        title, tone = "Legal, with points left to spend", Tone.GOOD
    else:
        title, tone = "Legal", Tone.GOOD
    sections = [
        Section("Nobody can approve", audit.forbidden),
        Section("Against the rules", audit.problems),
        Section("Needs the GM's approval", audit.approvals),
        Section("Notes", audit.notes),
    ]
    return Card(title, subject, [budget_line(budget) for budget in audit.budgets], sections, tone)


def budget_line(budget: Budget) -> str:
    if budget.left < 0:
        balance = bold(f"{-budget.left} over")
    else:
        balance = f"{budget.left} left" if budget.left else "all spent"
    how = f" ({budget.how})" if budget.how else ""
    return f"{bold(budget.name)} {budget.spent} of {budget.allowed}, {balance}{how}"


async def approve(scene: Scene, character: str, *, revoke: bool) -> Reply:
    subject = await finding.find(scene, character)
    scene.rights.require_governor(subject, "approve a sheet")
    figure = scene.figure(subject)
    if subject.approved != revoke:
        raise RefusalError(f"{figure} is {'not' if revoke else 'already'} approved.")
    if revoke:
        subject.approved = False
        return sheets.about(
            subject, Card("Approval withdrawn", str(figure), ["Its player can edit it again."])
        )
    audit = scene.games[subject.game].advancement.audit(figure)
    if audit.forbidden:
        raise RefusalError(
            f"Nobody can approve this: {' '.join(audit.forbidden)} It can be played unapproved."
        )
    subject.approved, subject.approved_in = True, scene.caller.campaign
    waived = [
        *audit.approvals,
        *audit.problems,
        *(budget_line(each) for each in audit.budgets if each.left < 0),
    ]
    lines = ["From now on its traits change by /xp spend, or by a GM."]
    return sheets.about(
        subject, Card("Approved", str(figure), lines, [Section("Signed off", waived)], Tone.GOOD)
    )


async def grant(scene: Scene, traits: str, character: str) -> Reply:
    """Every number is added to the rating, and stands outside the creation budgets."""
    subject = await finding.find(scene, character)
    scene.rights.require_governor(subject, "grant free dots")
    figure = scene.figure(subject)
    with editing(scene.games[subject.game], figure), crediting(subject.sheet, subject.sheet.granted):
        clauses = clauses_in_order(figure, traits)
        lines = [apply_clause(figure, clause._replace(relative=True)) for clause in clauses]
    if not lines:
        raise RefusalError("Give each trait and how much to add: strength 1.")
    return sheets.itemised(subject, Card("Granted by the GM", str(figure), lines, tone=Tone.GOOD))
