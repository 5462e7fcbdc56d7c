"""Reports the parts of an extending template that Jinja leaves out without a word."""

from collections.abc import Iterator, Mapping

from jinja2 import Environment, nodes

from generator.diagnostics import Finding, Place, did_you_mean, error


def unprinted_parts(jinja: Environment, name: str, sources: Mapping[str, str]) -> Iterator[Finding]:
    """`sources` holds the template `name` and all that it extends."""
    if "extends" not in sources.get(name, ""):
        return
    tree = jinja.parse(sources[name])
    parent = _parent(jinja, name, tree)
    if parent not in sources:
        return
    yield from _outside_blocks(tree, name)
    known = _block_names(jinja, parent, sources)
    known += [node.attr for node in tree.find_all(nodes.Getattr)]  # As in self.name().
    for block in tree.body:
        if isinstance(block, nodes.Block) and block.name not in known:
            message = f'"{parent}" has no block "{block.name}", so this one would not be printed.'
            hint = did_you_mean(block.name, known, f"Its blocks are: {', '.join(known)}.")
            yield error("unknown-block", message, Place(name, block.lineno), hint)


def _parent(jinja: Environment, name: str, tree: nodes.Template) -> str | None:
    for node in tree.body:
        if isinstance(node, nodes.Extends) and isinstance(node.template, nodes.Const):
            return jinja.join_path(str(node.template.value), name)
    return None


def _block_names(jinja: Environment, name: str | None, sources: Mapping[str, str]) -> list[str]:
    names: list[str] = []
    waiting = dict(sources)
    while name is not None and name in waiting:
        tree = jinja.parse(waiting.pop(name))
        names += (block.name for block in tree.find_all(nodes.Block))
        name = _parent(jinja, name, tree)
    return names


def _outside_blocks(tree: nodes.Template, name: str) -> Iterator[Finding]:
    start = next(i for i, node in enumerate(tree.body) if isinstance(node, nodes.Extends))
    outputs = (node for node in tree.body[start:] if isinstance(node, nodes.Output))
    for part in (part for output in outputs for part in output.nodes):
        text = part.data if isinstance(part, nodes.TemplateData) else "{{ }}"
        if text.strip() and not text.lstrip().startswith("<!--"):
            line = part.lineno + text[: len(text) - len(text.lstrip())].count("\n")
            message = "This template extends another, so nothing outside its blocks is printed."
            hint = "Put it between {% block … %} and {% endblock %}."
            yield error("outside-block", message, Place(name, line), hint)
            return
