"""Text and pages for ledgers."""

from bot.core.currency import CurrencyAmounts, CurrencyNames
from bot.table.ledger.views import LedgerHistoryView, LedgerView, PaymentView
from cogs.ui.markdown import escape_markdown, format_bold, join_parts
from cogs.ui.reply import Button, Reply

PAGE_SIZE = 15


def format_balance(balance: CurrencyAmounts, names: CurrencyNames) -> str:
    return f"{balance.karma:,} {names.experience} and {balance.nuyen:,}{names.money_suffix}"


def format_balance_change(change: CurrencyAmounts, names: CurrencyNames) -> str:
    parts = []
    if change.karma:
        parts.append(f"{change.karma:+,} {names.experience}")
    if change.nuyen:
        parts.append(f"{change.nuyen:+,}{names.money_suffix}")
    return ", ".join(parts).replace("-", "−")


def format_balance_lines(ledger: LedgerView) -> list[str]:
    return [format_balance(ledger.balance, ledger.currency_names)] if ledger.has_entries else []


def format_character_balance(ledger: LedgerView) -> str:
    return f"{format_bold(ledger.name, 60)} has {format_balance(ledger.balance, ledger.currency_names)}"


def format_ledger_summary(ledger: LedgerView | None) -> str:
    return f"{ledger.name}: {format_balance(ledger.balance, ledger.currency_names)}" if ledger else ""


def render_award(change: CurrencyAmounts, reason: str, ledgers: list[LedgerView]) -> Reply:
    title = join_parts(format_balance_change(change, ledgers[0].currency_names), escape_markdown(reason, 150))
    return Reply(title, [format_character_balance(ledger) for ledger in ledgers])


def render_payment(amount: int, reason: str, payment: PaymentView) -> Reply:
    payer, recipient = escape_markdown(payment.payer_name, 60), escape_markdown(payment.recipient_name, 60)
    title = f"{payer} pays {recipient} {amount:,}{payment.ledgers[0].currency_names.money_suffix}"
    lines = [escape_markdown(reason, 150)] if reason else []
    lines += map(format_character_balance, payment.ledgers)
    if payment.proxy_name:
        lines.append(f"*By {escape_markdown(payment.proxy_name)}*")
    return Reply(title, lines)


def render_ledger_page(history: LedgerHistoryView, offset: int) -> Reply:
    """Render up to `PAGE_SIZE` entries, newest first, skipping the newest `offset`."""
    ledger = history.ledger
    next_offset = offset + PAGE_SIZE
    lines = [
        join_parts(
            f"<t:{timestamp}:d>",
            f"**{format_balance_change(change, ledger.currency_names)}**",
            escape_markdown(reason, 150),
        )
        for timestamp, change, reason in history.entries[::-1][offset:next_offset]
    ]
    buttons = []
    if offset:
        buttons.append(Button("Newest", ("ledger", ledger.character_id, 0)))
    if len(history.entries) > next_offset:
        buttons.append(Button("Older", ("ledger", ledger.character_id, next_offset)))
    title = join_parts(
        escape_markdown(ledger.name, 150), format_balance(ledger.balance, ledger.currency_names)
    )
    return Reply(
        title, lines or ["Nothing has been awarded or spent yet."], buttons=[buttons], is_ephemeral=True
    )
