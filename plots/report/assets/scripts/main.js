// Starts the parts of a report that answer to the reader.

import { startCatalogue } from "report/catalogue.js";
import { startLookup } from "report/lookup.js";
import { startPrinting } from "report/print.js";
import { startTerms } from "report/terms.js";
import { startViewer } from "report/viewer.js";

startTerms();
startLookup();
startCatalogue();
startViewer();
startPrinting();
