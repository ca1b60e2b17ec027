"""What the page says and offers while the faces are open."""

from typing import Literal

from foci_voice.cards.card import Card, Row
from foci_voice.cards.face_view import FaceButton, FaceFrame, Faces
from foci_voice.cards.faces import Face
from foci_voice.faces.layout import Layout

NUDGES = {  # across and down, in widths and heights of the frame; and its new size
    "Left": (-0.25, 0.0, 1.0),
    "Right": (0.25, 0.0, 1.0),
    "Up": (0.0, -0.25, 1.0),
    "Down": (0.0, 0.25, 1.0),
    "Bigger": (0.0, 0.0, 1.25),
    "Smaller": (0.0, 0.0, 0.8),
}
LOOKING = "I am looking for faces."
HOW = "Click a face and say the name, or say “Back row, left to right…”."
IF_MISSED = "If I have missed a face, click on it."
NONE_FOUND = "I can see no faces. Click on one, and say the name."
NOT_KNOWN = "Not known"
DONE = FaceButton("Done with faces", "toggle_faces")


def open_faces(
    layout: Layout, card: Card | None, ids: list[str], chosen: Face | None, status: str | None
) -> Faces:
    """`ids` are those of the card's people, once it has a record. `status` is what to say of the finder."""
    names = dict(zip(ids, card.people, strict=False)) if card else {}
    frames = {
        face.id: _frame(layout, chosen if chosen and chosen.id == face.id else face, number, names)
        for number, face in enumerate(layout.faces, 1)
    }
    if chosen:
        frames.setdefault(chosen.id, _frame(layout, chosen, None, names))
        return _for_one(layout, chosen, frames, _choices(layout, chosen, card, ids))
    advice = [status, *(_unmatched(*pair) for pair in layout.unmatched if status != LOOKING)]
    buttons = [FaceButton("Add a face", "add_face"), DONE]
    if layout.proposed:
        by_voice = "" if card and card.question else "Say “Yes”, or press the button. "
        advice.insert(0, f"{by_voice}Click a face to change its name.")
        buttons.insert(0, FaceButton("Yes, these are right", "confirm_faces"))
    elif frames and all(frame.state != "unnamed" for frame in frames.values()):
        advice.append(f"Click a face to change its name. {IF_MISSED}")
    elif not any(advice):
        advice.append(f"{HOW} {IF_MISSED}" if frames else NONE_FOUND)
    return Faces(
        is_open=True,
        heading="Are these names right?" if layout.proposed else "Who is who?",
        advice=" ".join(filter(None, advice)),
        frames=tuple(frames.values()),
        buttons=tuple(buttons),
        proposed=tuple(layout.proposed.values()),
    )


def _choices(layout: Layout, chosen: Face, card: Card | None, ids: list[str]) -> tuple[FaceButton, ...]:
    """Those who have no face yet come first."""
    if not (card and ids):
        return tuple(FaceButton(name, "type_face_name", (name,)) for name in (card.people if card else ()))
    placed, meant = {face.person for face in layout.faces}, layout.proposed.get(chosen.id, chosen).person
    people = sorted(zip(ids, card.people, strict=True), key=lambda one: (one[0] != meant, one[0] in placed))
    return tuple(FaceButton(name, "name_face", (person,)) for person, name in people)


def _for_one(
    layout: Layout, chosen: Face, frames: dict[str, FaceFrame], names: tuple[FaceButton, ...]
) -> Faces:
    number = frames[chosen.id].number
    buttons = [
        FaceButton("I don’t know", "mark_face", ("unknown",)),
        *[FaceButton("Take the name off", "mark_face", ("face",))] * bool(chosen.person),
        *[FaceButton("Not a face", "mark_face", ("not a face",))] * bool(number),
        FaceButton("Cancel", "choose_face", ("",)),
    ]
    if chosen not in layout.faces:
        buttons.insert(0, FaceButton("Keep this frame", "keep_face"))
    return Faces(
        is_open=True,
        heading=f"Who is number {number}?" if number else "Who is this?",
        advice="Hold the talk key and say the name" + (", or choose it." if names else "."),
        frames=tuple(frames.values()),
        names=names,
        buttons=tuple(buttons),
        nudges=tuple(FaceButton(label, "nudge_face", (label,)) for label in NUDGES),
        chosen=chosen,
    )


def _frame(layout: Layout, face: Face, number: int | None, names: dict[str, str]) -> FaceFrame:
    meant = layout.proposed.get(face.id, face)
    name = NOT_KNOWN if meant.kind == "unknown" else names.get(meant.person, "")
    state: Literal["unnamed", "proposed", "named", "unknown"] = "named" if name else "unnamed"
    if face.id in layout.proposed:
        state, name = "proposed", f"{name}?"
    elif face.kind == "unknown":
        state = "unknown"
    label = f"{f'Face {number}' if number else 'New face'}: {name or 'no name yet'}"
    return FaceFrame(face.id, number, layout.picture.shown(face), state, name, label)


def _unmatched(row: Row, seen: int | None) -> str:
    said = f"“{row.label.capitalize()}” has {len(row.people)} {'people' if row.people[1:] else 'person'}"
    if seen is None:
        return f"{said}, but I cannot tell which faces they are. Click each face and choose its name."
    mend = "Click any that I missed" if seen < len(row.people) else "Click any that is not a face"
    return f"{said}, but I see {seen} face{'s' * (seen > 1)} there. {mend}, or name them one by one."
