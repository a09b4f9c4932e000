"""The tree against Certificate Transparency's test vectors, and against the RFC's own recursive definitions."""

from hashlib import sha256

from fairtable_record import merkle

LEAVES = [bytes.fromhex(leaf) for leaf in ["", "00", "10", "2021", "3031", "40414243", "5051525354555657"]]
LEAVES.append(bytes(range(0x60, 0x70)))
ROOTS = """
    e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
    6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d
    fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125
    aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77
    d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7
    4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4
    76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef
    ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c
    5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328""".split()  # noqa: SIM905
FIRST_OF_EIGHT = [
    "96a296d224f285c67bee93c30f8a309157f0daa35dc5b87e410b78630a09cfc7",
    "5f083f0a1a33ca076a95279832580db3e0ef4584bdff1f54c8a360f50de3031e",
    "6b47aaf29ee3c2af9af889bc1fb9254dabd31177f16232dd6aab035ca39bf6e4",
]


class Tree:
    def __init__(self, leaves):
        frontier, self.nodes = merkle.Frontier(), {}
        self.roots = [frontier.root]
        for index, leaf in enumerate(leaves):
            self.nodes |= {(level, index >> level): node for level, node in enumerate(frontier.append(leaf))}
            self.roots.append(frontier.root)

    def proof(self, spans):
        return [merkle.root_over([self.nodes[node] for node in merkle.peaks(span)]) for span in spans]


def split(leaves):
    return max(2**power for power in range(8) if 2**power < len(leaves))


def head(leaves):
    if len(leaves) == 1:
        return sha256(b"\0" + leaves[0]).digest()
    return sha256(b"\1" + head(leaves[: split(leaves)]) + head(leaves[split(leaves) :])).digest()


def path(m, leaves):
    if len(leaves) == 1:
        return []
    left, right = leaves[: (k := split(leaves))], leaves[k:]
    return [*path(m, left), head(right)] if m < k else [*path(m - k, right), head(left)]


def subproof(m, leaves, known):
    if m == len(leaves):
        return [] if known else [head(leaves)]
    left, right = leaves[: (k := split(leaves))], leaves[k:]
    return [*subproof(m, left, known), head(right)] if m <= k else [*subproof(m - k, right, False), head(left)]


def spoiled(proof):
    yield [*proof, bytes(32)]
    for at in range(len(proof)):
        yield proof[:at] + proof[at + 1 :]
        yield [*proof[:at], bytes(32), *proof[at + 1 :]]


def test_the_published_vectors():
    tree = Tree(LEAVES)
    assert [root.hex() for root in tree.roots] == ROOTS
    assert [node.hex() for node in tree.proof(merkle.inclusion_spans(0, 8))] == FIRST_OF_EIGHT


def test_every_proof_of_a_small_tree_is_the_rfcs_and_no_other_holds():
    leaves = [b"%d" % number for number in range(34)]
    tree = Tree(leaves)
    for size, root in enumerate(tree.roots):
        assert merkle.extends(root, size, merkle.EMPTY, 0, [])
        for index in range(size):
            proof = tree.proof(merkle.inclusion_spans(index, size))
            assert proof == path(index, leaves[:size])
            assert merkle.includes(root, size, index, leaves[index], proof)
            assert not merkle.includes(root, size, index, b"another", proof)
            assert not merkle.includes(root, size, index + 1, leaves[index], proof)
            assert not any(merkle.includes(root, size, index, leaves[index], bad) for bad in spoiled(proof))

            old, then = index + 1, tree.roots[index + 1]
            proof = tree.proof(merkle.consistency_spans(old, size))
            assert proof == subproof(old, leaves[:size], True)
            assert merkle.extends(root, size, then, old, proof)
            assert not merkle.extends(root, size, bytes(32), old, proof)
            assert not merkle.extends(bytes(32), size, then, old, proof)
            assert not any(merkle.extends(root, size, then, old, bad) for bad in spoiled(proof))


def test_a_proof_in_a_huge_log_needs_few_nodes():
    size = 2**40 - 1
    for place in (1, 12_345_678_901, size - 1):
        for spans in (merkle.inclusion_spans(place, size), merkle.consistency_spans(place, size)):
            assert sum(len(merkle.peaks(span)) for span in spans) <= 80
