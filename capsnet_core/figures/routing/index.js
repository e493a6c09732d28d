// @ts-check
// The Routing figure. Interventions need a host with the network, and children with a place on the image.

import { history } from "./history.js";
import { inspector } from "./inspector.js";
import { intervene } from "./intervene.js";
import { matrix } from "./matrix.js";
import { network } from "./network.js";
import { createPage } from "./page.js";
import { plane } from "./plane.js";
import { transport } from "./transport.js";
import { conclusion, introduction, story } from "./words.js";

/**
 * @param {HTMLElement} root
 * @param {import("../shared/view.js").Tools<import("../payloads.js").RoutingView>} tools
 */
export default (root, tools) =>
  createPage(root, tools, ({ grid }) => ({
    ...{ introduction, transport, story, network, plane },
    ...(tools.send && grid ? { intervene } : {}),
    ...{ inspector, matrix, history, conclusion },
  }));
