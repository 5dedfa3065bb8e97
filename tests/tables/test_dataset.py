"""HDF5 datasets, to and from h5py."""
import pathlib
import sys

from evogate_tool import SKIPPED, SOURCE, ToolTest, main

try:
    import h5py
    import numpy
except ImportError:
    print("skipped: not installed: h5py")
    sys.exit(SKIPPED)

VERSION_1 = SOURCE / "tests" / "tables" / "samples" / "version_1.h5"
INPUTS = numpy.array([[0, 0], [1, 0], [0, 1], [1, 1]])
OUTPUTS = numpy.array([[0, 0], [1, 0], [1, 0], [0, 1]])
TRUTH = "0110\n1000\n"


def dataset(attributes=(), options=(), **arrays):
    with h5py.File("t.h5", "w") as file:
        file.attrs.update(attributes)
        for name, data in {"inputs": INPUTS, "outputs": OUTPUTS, **arrays}.items():
            if data is not None:
                file.create_dataset(name, data=data, **dict(options))
    return "t.h5"


class Dataset(ToolTest):
    def converted(self, path, name="out.truth"):
        self.evogate("convert", path, name)
        return self.read(name)

    def test_every_type_of_bit(self):
        for kind in "bool", "u1", "i8", ">i2", "f2", "f4", "f8":
            with self.subTest(kind):
                path = dataset(inputs=INPUTS.astype(kind), outputs=OUTPUTS.astype(kind))
                self.assertEqual(self.converted(path), TRUTH)

    def test_gzip_and_labels_of_one_dimension(self):
        path = dataset(options={"compression": "gzip", "chunks": True}, outputs=OUTPUTS[:, 0])
        self.assertEqual(self.converted(path), "0110\n")

    def test_what_is_not_specified_may_hold_anything(self):
        outputs = numpy.array([0, 1, numpy.nan, 0])
        path = dataset(outputs=outputs, specified=~numpy.isnan(outputs))
        self.assertEqual(self.converted(path), "0-10\n")

    def test_every_type_of_name(self):
        for names in (["a", "größe"], [b"a", "größe".encode()],
                      numpy.array([b"a", "größe".encode()])):
            text = self.converted(dataset(input_names=names, output_names=["s", "c"]), "out.csv")
            self.assertEqual(text.splitlines()[0], "a,größe,,s,c")

    def test_refusals(self):
        for arguments, cause in [
            ({"outputs": OUTPUTS * -1}, "outputs[1, 0] is -1"),
            ({"outputs": OUTPUTS * 256}, "outputs[1, 0] is 256"),
            ({"inputs": INPUTS / 2}, "inputs[1, 0] is 0.5"),
            ({"inputs": INPUTS * numpy.nan}, "nan, not 0 or 1"),
            ({"inputs": INPUTS * 0}, "conflict: input 00 sets output 0 to 0 on row 0"),
            ({"inputs": None}, "no array 'inputs'"),
            ({"inputs": INPUTS.T}, "'inputs' has 2 rows, but 'outputs' has 4"),
            ({"inputs": INPUTS.reshape(2, 2, 2)}, "3 dimensions"),
            ({"inputs": ["00", "10", "01", "11"]}, "booleans or numbers"),
            ({"specified": OUTPUTS[:3]}, "shape"),
            ({"input_names": ["a"]}, "list of 2 strings"),
            ({"input_names": [b"a", b"\xff"]}, "input_names[1] is not UTF-8"),
            ({"attributes": {"evogate_dataset": 2}}, "layout version 2"),
            ({"attributes": {"evogate_dataset": [1, 1]}}, "not a version number"),
            ({"options": {"compression": "lzf"}}, "compressed with lzf"),
        ]:
            with self.subTest(cause):
                self.assert_refused(["info", dataset(**arguments)], "t.h5", cause)

    def test_sizes_that_are_only_claimed(self):
        for rows, chunks, cause in [(4 * 10**9, True, "the limits are"),
                                    (2**24, True, "not written in full"),
                                    (2**24, None, "not written in full")]:
            with h5py.File("t.h5", "w") as file:
                for name in "inputs", "outputs":
                    file.create_dataset(name, (rows, 200), "u1", chunks=chunks)
            self.assert_refused(["info", "t.h5"], cause)

    def test_h5py_reads_ours(self):
        self.write("t.csv", "a,größe,,y,z\n1,0,,1,x\n1,1,,0,1\n")
        self.evogate("convert", "t.csv", "t.h5")
        with h5py.File("t.h5") as file:
            self.assertEqual(file.attrs["evogate_dataset"], 1)
            self.assertEqual(file["inputs"][:].tolist(), [[1, 0], [1, 1]])
            self.assertEqual(file["outputs"][:].tolist(), [[1, 0], [0, 1]])
            self.assertEqual(file["specified"][:].tolist(), [[1, 0], [1, 1]])
            self.assertEqual(list(file["input_names"].asstr()), ["a", "größe"])
            self.assertIn("evogate convert t.csv t.h5", file["provenance"].asstr()[0])

    def test_version_1_still_opens(self):
        self.assertEqual(self.converted(VERSION_1), "-0010110\n--101000\n")
        self.assertTrue(self.converted(VERSION_1, "out.csv").startswith("a,b,cin,,sum,carry\n"))

    def test_damage_is_noticed(self):
        sound = VERSION_1.read_bytes()
        with h5py.File(VERSION_1) as file:
            data = file["outputs"].id.get_chunk_info(0).byte_offset
        flipped = sound[:data] + bytes([sound[data] ^ 1]) + sound[data + 1:]
        for damaged in flipped, sound[:-100], b"0110\n":
            self.assert_refused(["info", self.write("t.h5", damaged)], "damaged")

    def test_equal_tables_give_equal_bytes(self):
        self.evogate("convert", "adder:2", "t.h5")
        first = pathlib.Path("t.h5").read_bytes()
        self.evogate("convert", "adder:2", "t.h5")
        self.assertEqual(pathlib.Path("t.h5").read_bytes(), first)


main()
