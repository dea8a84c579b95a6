import createHost from "host";
import mqtt from "./hosts/mqtt/sdk/service";
import web from "./hosts/web/sdk/service";
import { startBoard } from "./modules/board";
import link from "./modules/link/service";

export default function main(): void {
  const host = createHost();
  // The simulator gives none when it is asked to play a scenario, which runs on the virtual host.
  if (host) startBoard(host, [link, web, mqtt]);
}
