// The server draws everything. These modules keep it live, and keep what is typed.
import "./live/morph.js";
import "./page/requests.js";
import "./live/countdown.js";
import "./forms/dialog.js";
import "./forms/type-ahead.js";
import "./forms/dialog-drafts.js";
import "./forms/refusals.js";
import "./forms/confirming.js";
import "./forms/in-place.js";
import "./forms/focus.js";
import "./forms/textareas.js";
import "./log/composer.js";
import "./log/unread.js";
import "./posts.js";
import "./pictures/control.js";
import "./pictures/crop.js";
import "./live/waiting.js";
import "./live/stream.js";
import "./page/comforts.js";
import "./dashboard/selection.js";
import "./dashboard/shortcuts.js";
import "./page/offline.js";
import { restoreDrafts } from "./forms/drafts.js";

restoreDrafts();
