"""Why a card says what it says."""

from foci_voice.cards.record import Record
from foci_voice.cards.second_pass import SecondPass
from foci_voice.export.volume import row_text
from foci_voice.sitting.wording import as_spoken


def explain_card(record: Record | None) -> list[str]:
    if record is None or not (record.is_described or record.evidence):
        return ["Nothing has been said about this photo yet."]
    lines = []
    for evidence in record.evidence:
        lines.append(f"{evidence.field.capitalize()}: {evidence.value}")
        reasons = {"words": evidence.words and f"“{evidence.words}”", "rule": evidence.rule}
        reasons["memory"] = evidence.memory or ""
        lines += [f"    {label}: {reason}" for label, reason in reasons.items() if reason]
    card = record.card
    lines += [row_text(row) for row in card.rows]
    lines += [f"{account.narrator}, for the {account.field}: {account.text}" for account in card.accounts]
    lines += [f"Not yet confirmed: {', '.join(card.doubtful)}"] if card.doubtful else []
    lines += [as_spoken(card.question)] if card.question else []
    lines += filter(None, [record.remark, record.tagging.warning if record.tagging else None])
    lines += [f"Heard: “{' '.join(take.text.split())}”" for take in record.takes if take.text.strip()]
    if record.second_pass:
        lines += _second_pass(record.second_pass)
    elif record.wants_review:
        lines.append("A language model has yet to check this card.")
    return lines


def _second_pass(second_pass: SecondPass) -> list[str]:
    lines = ["", f"Second pass by {second_pass.provider}"]
    for proposal in second_pass.proposals:
        verdict = f"refused ({proposal.refusal})" if proposal.refusal else "accepted"
        grounds = f"“{proposal.quote}”" if proposal.quote else proposal.memory or "no grounds given"
        lines.append(f"    {verdict}: {proposal.field} = {proposal.value or 'nothing'}, from {grounds}")
    if not second_pass.proposals:
        lines.append(f"    {second_pass.note or 'It proposed no change.'}")
    for label, text in (("Packet", second_pass.packet), ("Reply", second_pass.reply)):
        shown = text or "(not kept, because earlier words were withdrawn)"
        lines += [f"{label}:", *(f"    {line}" for line in shown.splitlines())]
    return lines
