import { findSdk } from "../../tools/sdk/find";

function folder() {
  try {
    return findSdk().root;
  } catch {
    return undefined;
  }
}

export const sdkFolder = folder();
export const describeWithSdk = sdkFolder ? describe : describe.skip;
