"""How Qt's own controls are drawn. A style sheet would cost 2 MiB and 130 ms for each window."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QProxyStyle,
    QStyle,
    QStyleOption,
    QStyleOptionComplex,
    QWidget,
)

from woundbox.gui.style import painting, theme

_State, _Part = QStyle.StateFlag, QStyle.SubControl
_Primitive = QStyle.PrimitiveElement
_Control = QStyle.ControlElement
_Complex = QStyle.ComplexControl
_Contents = QStyle.ContentsType
_BORDERLESS = ("quiet", "bare")
_FILLED = ("primary", "lethal")
_BUTTON_PADDING = {"choice": (16, 10), "quiet": (12, 4), "bare": (12, 8), "chip": (12, 8)}


class Style(QProxyStyle):
    """Paints Qt's controls in the theme's colours, and leaves the rest to Qt's own style."""

    def __init__(self) -> None:
        super().__init__("Fusion")

    def drawPrimitive(
        self,
        element: _Primitive,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        if not self._drawn(element, option, painter, widget):
            super().drawPrimitive(element, option, painter, widget)

    def drawControl(
        self,
        element: _Control,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        if not self._drawn(element, option, painter, widget):
            super().drawControl(element, option, painter, widget)

    def drawComplexControl(
        self,
        control: _Complex,
        option: QStyleOptionComplex,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        if not self._drawn(control, option, painter, widget):
            super().drawComplexControl(control, option, painter, widget)

    def sizeFromContents(
        self, kind: _Contents, option: QStyleOption, size: QSize, widget: Any = None
    ) -> QSize:
        line = option.fontMetrics.height()
        if kind == _Contents.CT_PushButton:
            across, down = _BUTTON_PADDING.get(_role(widget), (22, 10))
            return QSize(size.width() + across, line + down)
        if kind == _Contents.CT_TabBarTab:
            return QSize(size.width() - 4, line + 14)
        usual = super().sizeFromContents(kind, option, size, widget)
        if kind in (_Contents.CT_LineEdit, _Contents.CT_ComboBox, _Contents.CT_SpinBox):
            return QSize(usual.width() + 4, line + (4 if _role(widget) == "title" else 10))
        return usual

    def _drawn(
        self, element: object, option: Any, painter: QPainter, widget: QWidget | None
    ) -> bool:
        draw = _PAINTERS.get((type(element), element))
        if draw is None:
            return False
        painter.save()
        draw(self, option, painter, widget)
        painter.restore()
        return True


def _role(widget: QWidget | None) -> str:
    return str(widget.property("role") or "") if widget else ""


def _nothing(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    return


def _button(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    colours, role, state = theme.current(), _role(widget), option.state
    hovered, down = state & _State.State_MouseOver, state & (_State.State_Sunken | _State.State_On)
    plain = role in _BORDERLESS
    fill, edge, ink = (
        (None, None, colours.text) if plain else (colours.card, colours.edge, colours.text)
    )
    if not state & _State.State_Enabled:
        fill, edge, ink = None, edge and colours.line, colours.faint
    elif role == "primary":
        fill = edge = colours.accent_hover if hovered or down else colours.accent
        ink = colours.on_accent
    elif role == "lethal":
        fill = edge = colours.wash("grave", 0.85 if hovered or down else 1).name()
        ink = colours.card
    elif role == "choice" and state & _State.State_On:
        fill, edge = colours.selected, colours.accent
    elif down or hovered:
        fill = colours.pressed if down or plain else colours.hover
    elif role == "quiet":
        ink = colours.muted
    area, focused = QRectF(option.rect), bool(state & _State.State_HasFocus)
    is_filled, is_chosen = role in _FILLED, role == "choice" and state & _State.State_On
    if focused:
        edge = colours.text if is_filled or is_chosen else colours.accent
    painting.plate(painter, area, fill, edge, 2 if focused or is_chosen else 1)
    if focused and is_filled:
        painting.plate(painter, painting.inset(area, 2), None, colours.on_accent, 1, 4)
    painter.setPen(QColor(ink))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextHideMnemonic, option.text)


def _field(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    colours, state, area = theme.current(), option.state, QRectF(option.rect)
    if _role(widget) == "mistyped":
        painting.plate(painter, area, colours.field, colours.ink("grave"), 2)
    elif state & _State.State_HasFocus:
        painting.plate(painter, area, colours.field, colours.accent, 2)
    elif not state & _State.State_Enabled:
        painting.plate(painter, area, None, colours.line)
    elif _role(widget) != "title":
        painting.plate(painter, area, colours.field, colours.edge)
    elif widget.underMouse():
        painting.plate(painter, area, None, colours.edge)


def _line_edit(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    if not (widget and isinstance(widget.parentWidget(), QComboBox | QAbstractSpinBox)):
        _field(style, option, painter, widget)


def _combo_box(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    _field(style, option, painter, widget)
    arrow = style.subControlRect(_Complex.CC_ComboBox, option, _Part.SC_ComboBoxArrow, widget)
    size = min(5.5, option.fontMetrics.height() / 4.2)
    painting.chevron(painter, QRectF(arrow).center(), size, theme.current().muted)


def _combo_label(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    if not option.editable:
        part = _Part.SC_ComboBoxEditField
        area = style.subControlRect(_Complex.CC_ComboBox, option, part, widget).adjusted(2, 0, 0, 0)
        elide = Qt.TextElideMode.ElideRight
        text = option.fontMetrics.elidedText(option.currentText, elide, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


def _spin_box(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    _field(style, option, painter, widget)
    if option.buttonSymbols != QAbstractSpinBox.ButtonSymbols.NoButtons:
        for part, size in ((_Part.SC_SpinBoxUp, -3.2), (_Part.SC_SpinBoxDown, 3.2)):
            arrow = QRectF(style.subControlRect(_Complex.CC_SpinBox, option, part, widget))
            painting.chevron(
                painter, arrow.translated(-1, -size / 3).center(), size, theme.current().muted
            )


def _check_box(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    area = QRectF(option.rect)
    painting.check_box(painter, area, bool(option.state & _State.State_On))
    if option.state & _State.State_HasFocus:
        painting.plate(painter, area, None, theme.current().text, 2, 3)


def _scroll_bar(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    if option.maximum > option.minimum:
        colours = theme.current()
        handle = style.subControlRect(
            _Complex.CC_ScrollBar, option, _Part.SC_ScrollBarSlider, widget
        )
        fill = colours.muted if option.state & _State.State_MouseOver else colours.edge
        painting.plate(painter, painting.inset(QRectF(handle), 3.5), fill, None, radius=3)


def _tab(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    colours, state, area = theme.current(), option.state, QRectF(option.rect)
    if state & _State.State_HasFocus:
        painting.focus_ring(painter, area.adjusted(1, 1, -1, -3))
    if state & _State.State_Selected:
        painting.fill(painter, area.adjusted(7, area.height() - 2, -7, 0), colours.accent)
    lit = state & (_State.State_Selected | _State.State_MouseOver)
    painter.setPen(colours.ink("plain" if lit else "muted"))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, option.text)


def _focus(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    painting.plate(painter, QRectF(option.rect), None, theme.current().accent, 2, 4)


def _rule_above(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    rect = option.rect
    painting.fill(
        painter, QRect(rect.left(), rect.top() + 1, rect.width(), 1), theme.current().line
    )


def _rule_below(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    rect = option.rect
    painting.fill(painter, QRect(rect.left(), rect.bottom(), rect.width(), 1), theme.current().line)


def _drop_indicator(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    """A line between two rows, or a ring around the row whose place would be taken."""
    area = QRectF(0, option.rect.top(), painter.viewport().width(), option.rect.height())
    if area.height():
        painting.focus_ring(painter, area)
    elif option.rect.width():
        painting.fill(painter, area.adjusted(0, -1, 0, 2), theme.current().accent)


def _header(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    painting.fill(painter, option.rect, theme.current().card)
    _rule_below(style, option, painter, widget)


def _header_label(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    painter.setPen(theme.current().ink("muted"))
    left = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
    painter.drawText(option.rect.adjusted(3, 0, 0, 0), left, option.text)


def _menu_bar_item(style: Style, option: Any, painter: QPainter, widget: Any) -> None:
    colours = theme.current()
    _header(style, option, painter, widget)
    if option.state & _State.State_Selected:
        painting.plate(
            painter, painting.inset(QRectF(option.rect), 2), colours.selected, None, radius=4
        )
    painter.setPen(colours.ink("plain"))
    painter.drawText(
        option.rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextShowMnemonic, option.text
    )


_Painter = Callable[[Style, Any, QPainter, Any], None]
_PAINTERS: dict[tuple[type, object], _Painter] = {
    # Keyed with the type, since members of different enums can be equal as numbers.
    (type(element), element): draw
    for element, draw in (
        (_Control.CE_PushButton, _button),
        (_Primitive.PE_PanelLineEdit, _line_edit),
        (_Complex.CC_ComboBox, _combo_box),
        (_Control.CE_ComboBoxLabel, _combo_label),
        (_Primitive.PE_PanelScrollAreaCorner, _nothing),
        (_Complex.CC_SpinBox, _spin_box),
        (_Primitive.PE_IndicatorCheckBox, _check_box),
        (_Primitive.PE_IndicatorItemViewItemCheck, _check_box),
        (_Primitive.PE_IndicatorItemViewItemDrop, _drop_indicator),
        (_Complex.CC_ScrollBar, _scroll_bar),
        (_Control.CE_TabBarTab, _tab),
        (_Primitive.PE_FrameTabWidget, _rule_above),
        (_Control.CE_HeaderSection, _header),
        (_Control.CE_HeaderEmptyArea, _header),
        (_Control.CE_HeaderLabel, _header_label),
        (_Control.CE_MenuBarItem, _menu_bar_item),
        (_Control.CE_MenuBarEmptyArea, _header),
        (_Primitive.PE_FrameFocusRect, _focus),
        (_Primitive.PE_FrameTabBarBase, _nothing),
    )
}
