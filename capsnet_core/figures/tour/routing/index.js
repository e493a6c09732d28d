// The Routing page's main figure, on its own.

import { network } from "../../routing/network.js";
import { createPage } from "../../routing/page.js";
import { plane } from "../../routing/plane.js";
import { transport } from "../../routing/transport.js";
import { story } from "../../routing/words.js";

export const borrows = ["routing"];

export default (root, tools) => createPage(root, tools, () => ({ transport, story, network, plane }));
