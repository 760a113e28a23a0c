from placecheck.kube.nodes import read_node


def test_a_node_that_is_edited_in_place_is_read_anew():
    node = {"metadata": {"name": "a"}, "status": {"allocatable": {"example.com/widget": "1"}}}
    before = read_node(node).allocatable["example.com/widget"]
    node["status"]["allocatable"]["example.com/widget"] = "2"
    assert read_node(node).allocatable["example.com/widget"] == 2 * before
