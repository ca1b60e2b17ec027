"""The villages of one country, from GeoNames (CC BY 4.0). Only `setup` fetches them, and only if asked to."""

import io
import tempfile
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import IO, NamedTuple

import httpx

from foci_voice.errors import FociError
from foci_voice.settings import Progress
from foci_voice.understand import gazetteer
from foci_voice.understand.gazetteer import COUNTIES_MATTER, Place

ADDRESS = "https://download.geonames.org/export/dump"
COLUMNS = 19
SAME_PLACE_KM = 5
LARGEST_DOWNLOAD, LARGEST_LIST = 500_000_000, 2_000_000_000  # bytes; several times any country's
PATIENCE = 30  # seconds


class Settlement(NamedTuple):
    place: Place
    areas: tuple[str, str]  # GeoNames' codes for its first and second divisions


def fetch_villages(country: str, progress: Progress, address: str = ADDRESS) -> int:
    """Gives how many were added. The file appears whole or not at all."""
    path = gazetteer.villages_file(country)
    try:
        with tempfile.TemporaryFile() as archive:
            _download(f"{address}/{country}.zip", archive, progress)
            progress("Sorting the villages", None)
            settlements = list(_read(archive, country))
    except httpx.HTTPError as fault:
        raise FociError(
            f"The list of villages could not be downloaded. Check the connection. ({fault})"
        ) from fault
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError) as fault:
        raise FociError(f"The list of villages came damaged, so try again. ({fault})") from fault
    gazetteer.forget()
    path.unlink(missing_ok=True)
    villages = list(_not_yet_listed(settlements, country))
    gazetteer.write(path, ((village.name, village) for village in villages))
    gazetteer.forget()
    return len(villages)


def _download(address: str, file: IO[bytes], progress: Progress) -> None:
    with httpx.stream("GET", address, timeout=PATIENCE, follow_redirects=True) as response:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0))
        for some in response.iter_bytes():
            file.write(some)
            if file.tell() > LARGEST_DOWNLOAD:
                raise ValueError("it is far too large")
            progress("Downloading the villages", min(1.0, file.tell() / size) if size else None)


def _read(archive: IO[bytes], country: str) -> Iterator[Settlement]:
    """The `geoname` table of GeoNames' readme.txt: tab-separated UTF-8. Class P is a populated place."""
    with zipfile.ZipFile(archive) as files:
        if (table := files.getinfo(f"{country}.txt")).file_size > LARGEST_LIST:
            raise ValueError("it is far too large")
        with io.TextIOWrapper(files.open(table), "utf-8", newline="\n") as lines:
            for number, line in enumerate(lines, 1):
                if len(row := line.split("\t")) != COLUMNS:
                    raise ValueError(f"line {number} does not have {COLUMNS} columns")
                if row[6] == "P":
                    place = Place(
                        "town", row[1], "", "", country, int(row[14] or 0), float(row[4]), float(row[5])
                    )
                    yield Settlement(place, (row[10], row[11]))


def _not_yet_listed(settlements: list[Settlement], country: str) -> Iterator[Place]:
    """The file gives regions only as codes, so a village takes those of listed towns with its codes."""
    towns = defaultdict(list)
    for town in gazetteer.towns_of(country):
        towns[town.name].append(town)
    regions: defaultdict[tuple[str, ...], Counter[tuple[str, str]]] = defaultdict(Counter)
    unlisted = []
    for place, areas in settlements:
        namesakes = towns.get(place.name, ())
        if same := next((town for town in namesakes if gazetteer.km(town, place) < SAME_PLACE_KM), None):
            regions[areas][same.region, same.within] += 1
            widest = same.within[: same.within.find("|", 1) + 1]
            regions[areas[:1]]["" if country in COUNTIES_MATTER else same.region, widest] += 1
        else:
            unlisted.append((place, areas))
    for place, areas in unlisted:
        votes = regions.get(areas) or regions.get(areas[:1]) or Counter({("", ""): 1})
        [((region, within), _)] = votes.most_common(1)
        yield place._replace(region=region, within=within)
