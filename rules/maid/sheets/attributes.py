from rules.fields import Choice, Count, Model
from rules.text import _


class Attribute(Choice):
    ATHLETICS = "athletics", _("Athletics"), _("Running, lifting, fighting")
    AFFECTION = "affection", _("Affection"), _("Winning hearts")
    SKILL = "skill", _("Skill"), _("Doing the job")
    CUNNING = "cunning", _("Cunning"), _("Tricks and fibs")
    LUCK = "luck", _("Luck"), _("Things turning out well")
    WILL = "will", _("Will"), _("Staying cheerful")


class Attributes(Model):
    athletics: Count = 0
    affection: Count = 0
    skill: Count = 0
    cunning: Count = 0
    luck: Count = 0
    will: Count = 0

    def __getitem__(self, attribute: str) -> int:
        return int(self.__dict__[attribute])

    def __setitem__(self, attribute: Attribute, level: int) -> None:
        setattr(self, attribute, level)
