"""Rows that are on people's disks. These bytes never change."""

import hashlib
from importlib.resources import files

import pytest

from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.storage.entries import DICTIONARY, packed, unpacked

BODY, FACT = b'{"type":"acted","data":{"seat":0,"action":"kc3"}}' * 5, Fact(at=7)
FORMAT_1 = b"\x0a\xf5\x01" + BODY + b"\x12\x02\x10\x07\x18\x01"
FORMAT_2 = bytes.fromhex("1802222728b52ffd20fef50000700af5016333227d7d12021007180204fc419aafcc407d3c4f1aa1c63d3c")


@pytest.mark.parametrize(
    "row", [FORMAT_1, FORMAT_2, packed(BODY, FACT, False), packed(BODY, FACT, True)], ids=["1", "2", "plain", "small"]
)
def test_every_form_of_a_row_reads_alike(row):
    assert (unpacked(row).body, unpacked(row).fact) == (BODY, FACT)


def test_a_row_is_compressed_only_if_its_store_asks():
    assert len(packed(BODY, FACT, True)) < len(BODY) < len(packed(BODY, FACT, False))


def test_the_dictionary_is_the_one_that_stored_rows_need():
    digest = hashlib.sha256(files("fairtable_runtime.storage").joinpath(DICTIONARY).read_bytes()).hexdigest()
    assert digest == "cb909df15c005e03259ec2ea08cdb3f5fc8322d7751041da74d855fd0a011ecb"
