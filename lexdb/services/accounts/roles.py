"""What an account is, and what each role allows."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["reader", "editor", "admin"]

# Each role includes those before it.
ROLES: dict[Role, str] = {
    "reader": "Reads, searches and exports everything, and tags text without storing it",
    "editor": "Also uploads, corrects, re-tags and deletes documents, and steers jobs",
    "admin": "Also manages accounts, tokens and resources",
}


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    role: Role
    created_at: float

    def has_role(self, role: Role) -> bool:
        order = list(ROLES)
        return order.index(self.role) >= order.index(role)
