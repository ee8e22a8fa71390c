import path from "node:path";
import { encodePath } from "../basics/paths.js";
import { type Json, memberOf } from "../data/json.js";
import { findingIn } from "../findings/finding.js";
import { normalBase } from "../site/addresses.js";
import type { NavSettings, Repository, SiteSettings } from "../site/types.js";
import type { Config } from "./config.js";
import { globMatcher } from "./globs.js";
import { pathFrom, topOfRepository } from "./paths.js";
import type { Project } from "./project.js";
import { dataIn } from "./store.js";

/** The ways in which package.json may name a repository on GitHub. Anything before the host is dropped. */
const GITHUB_REPOSITORY = /^(?:github:|.*[/@]github\.com[/:])?([\w-]+\/[\w.-]+?)(?:\.git)?\/?(?:#.*)?$/;
const FINAL_SLASH = /\/$/;

/** The config's `site`, with what it leaves out taken from package.json. */
export function siteSettingsOf({ config, store }: Project): SiteSettings {
  const { site, root } = config;
  const manifest = dataIn(store, "package.json");
  const url = site.repository?.replace(FINAL_SLASH, "") ?? gitHubUrlOf(memberOf(manifest, "repository"));
  return {
    title: site.title ?? textOf(memberOf(manifest, "name")) ?? path.basename(root),
    description: site.description ?? textOf(memberOf(manifest, "description")),
    language: site.language ?? "en",
    base: normalBase(site.base ?? "/"),
    repository: url === undefined ? undefined : repositoryAt(url, root),
  };
}

export function navSettingsOf({ site, file }: Config): NavSettings | undefined {
  if (site.nav === undefined || file === undefined) return undefined;
  return {
    entries: site.nav,
    matcherFor: (glob) => globMatcher([glob, `${glob.replace(FINAL_SLASH, "")}/**`]),
    findingAt: (pointer, fault) =>
      findingIn(file.source, { ...fault, span: file.data.locate(`/site/nav${pointer}`) }),
  };
}

function repositoryAt(url: string, root: string): Repository {
  const top = topOfRepository(root);
  return { url, urlOf: (file) => `${url}/blob/HEAD/${encodePath(pathFrom(top, path.resolve(root, file)))}` };
}

function gitHubUrlOf(repository: Json | undefined): string | undefined {
  const name = GITHUB_REPOSITORY.exec(textOf(memberOf(repository, "url") ?? repository) ?? "")?.[1];
  return name && `https://github.com/${name}`;
}

function textOf(value: Json | undefined): string | undefined {
  return (typeof value === "string" && value.trim()) || undefined;
}
