import { courier } from "../measurement.js";

export default courier("patches");
