"""Before play: what the GM has ready, new sheets that wait for approval, and the next session."""

from rules.preparing import next_session, sheet_approval

ACTIONS = (
    sheet_approval.approve_character,
    sheet_approval.send_back_character,
    sheet_approval.resubmit_character,
    sheet_approval.comment_on_character,
    next_session.plan_session,
    next_session.cancel_session,
    next_session.attend,
)
RECORDS = (sheet_approval.SheetReview, next_session.NextSession)
