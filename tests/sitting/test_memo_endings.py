import av

from foci_voice.sitting.batch_lines import lines_beside_photos
from foci_voice.sitting.shoebox import Shoebox
from tests.test_decoding import tone


def film(path, seconds):
    with av.open(str(path), "w") as file:
        stream = file.add_stream("mpeg4", 2, width=32, height=32)
        for _ in range(2 * seconds):
            file.mux(stream.encode(av.VideoFrame(32, 32, "yuv420p")))
        file.mux(stream.encode(None))


def test_memos_and_films_are_takes_but_a_live_photo_is_only_named(folder):
    (folder / "scan1.QTA").write_bytes(tone(folder / "scan2.mp4", "aac"))
    film(folder / "scan3.mp4", 20)
    film(folder / "scan1.mov", 3)
    with Shoebox.open(folder) as box:
        lines = lines_beside_photos(box.collection, folder)
        assert [line.source for line in lines] == ["scan1.QTA", "scan2.mp4", "scan3.mp4"]
        assert "scan1.mov looks like" in box.collection.troubles[-1]
