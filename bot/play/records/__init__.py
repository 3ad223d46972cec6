"""The kinds of thing that play keeps."""

from collections.abc import Mapping

from bot.play.records.base import Record
from bot.play.records.campaigns import Note, PartyPurse
from bot.play.records.characters import Character, Choice, Ledger
from bot.play.records.contests import Contest
from bot.play.records.downtime import UnpaidDays
from bot.play.records.encounters import PreparedEncounter
from bot.play.records.fights import Combatant, Fight
from bot.play.records.orders import Order
from bot.play.records.servers import Homebrew, Settings
from bot.play.records.spoils import Pile, Spoils
from bot.play.records.waiting import Prompt, Unlanded

JOURNALED: Mapping[str, type[Record]] = {
    record.kind: record
    for record in (
        Character,
        Choice,
        Combatant,
        Contest,
        Fight,
        Homebrew,
        Ledger,
        Note,
        Order,
        PartyPurse,
        Pile,
        PreparedEncounter,
        Prompt,
        Settings,
        Spoils,
        Unlanded,
        UnpaidDays,
    )
}
