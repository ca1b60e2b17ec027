"""What makes the code plain to a newcomer, where a program can tell."""

import ast
from collections import Counter
from pathlib import Path

import grimp

import foci_voice


def test_no_class_name_is_used_twice():
    modules = (ast.parse(path.read_text("utf-8")) for path in Path(foci_voice.__file__).parent.rglob("*.py"))
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("foci_voice", cache_dir=None)
    imports = (
        (module, other)
        for module in graph.modules
        for other in graph.find_modules_directly_imported_by(module)
    )
    assert [(module, other) for module, other in imports if graph.chain_exists(other, module)] == []
