"""The command tree against Discord's limits, which the simulator does not check."""

import re

from discord import app_commands

NAME_LIKE = {"who", "target", "rule", "kind", "weapon", "against", "helpers", "targets", "pool"}


def walk(payload):
    yield payload
    for child in payload.get("options", []):
        yield from walk(child)


def test_the_tree_is_within_discords_limits(play):
    tree = play.practice.bot.tree
    roots = [command.to_dict(tree) for command in tree.get_commands()]
    assert len(roots) <= 100
    for root in roots:
        assert root["contexts"] == [0, 1], "every command is offered in servers and in DMs"
        size = 0
        for node in walk(root):
            where = f"/{root['name']} {node['name']}"
            options, choices = node.get("options", []), node.get("choices", [])
            assert re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"]), where
            assert 1 < len(node["description"]) <= 100, where
            assert not node["description"].endswith("…"), f"{where} was cut short"
            assert len(options) <= 25, where
            assert len(choices) <= 25, where
            assert all(len(choice["name"]) <= 100 for choice in choices), where
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True), where
            size += len(node["name"]) + len(node["description"])
            size += sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
        assert size <= 8000, root["name"]


def test_every_name_like_option_autocompletes(play):
    for command in play.practice.bot.tree.walk_commands():
        for option in command.parameters if isinstance(command, app_commands.Command) else ():
            if option.display_name in NAME_LIKE and option.type.name == "string":
                assert option.autocomplete or option.choices, (
                    f"{command.qualified_name} {option.name}"
                )
