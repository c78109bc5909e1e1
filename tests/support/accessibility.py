"""A window as a screen reader meets it."""

from PySide6.QtGui import QAccessible

Role, Text = QAccessible.Role, QAccessible.Text
_CONTAINERS = {
    Role.Client,
    Role.Border,
    Role.Pane,
    Role.LayeredPane,
    Role.Grouping,
    Role.Separator,
    Role.ScrollBar,
    Role.StaticText,
    Role.PopupMenu,
    Role.MenuBar,
}
"""They need a name only if they take the focus."""


def tree(widget):
    """Every node that is on show."""
    waiting = [QAccessible.queryAccessibleInterface(widget)]
    while waiting:
        node = waiting.pop()
        if node and node.isValid() and not _hidden(node):
            yield node
            waiting += [node.child(i) for i in reversed(range(node.childCount()))]


def _hidden(node):
    widget = node.object()
    return bool(widget and widget.isWidgetType() and not widget.isVisible())


def name_of(node):
    if node.role() == Role.ComboBox:
        # On Linux Qt gives the chosen text as the name, and readers speak its label before that.
        labels = [each for each, _ in node.relations(QAccessible.RelationFlag.Label)]
        return labels[0].text(Text.Name) if labels else ""
    return node.text(Text.Name)


def unnamed(widget):
    found = []
    for node in tree(widget):
        is_proxy = node.object() and node.object().isWidgetType() and node.object().focusProxy()
        if node.role() in _CONTAINERS and (is_proxy or not node.state().focusable):
            continue
        if not name_of(node).strip() or node.role() == Role.NoRole:
            thing = node.object() or node.parent().object()
            found.append(
                f"{node.role().name} {type(thing).__name__} {thing and thing.objectName()}"
            )
    return found
