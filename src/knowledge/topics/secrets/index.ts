import { words } from '../../../text/lists.ts';
import type { Pack, SecretNames } from '../../schema.ts';

const keys: SecretNames = {
  extensions: words(`pem key p8 pk8 p12 pfx pkcs12 jks jceks bks keystore ppk pvk priv kdb kdbx keytab keychain
    keychain-db agekey`),
  files: ['private{,[._-]key,key}.{der,asc,gpg}', 'secring.{gpg,asc}', 'wallet.dat'],
  dataFiles: words(`id_{rsa,dsa,ecdsa,ed25519}* *_{rsa,dsa,ecdsa,ed25519} ssh_host_*_key {deploy,ssh}{,-,_}key
    priv{,ate}{,-,_}key{,.*} age{,-,_}key{,s}.txt acme.json`),
  closedFolders: words('.ssh .gnupg .password-store'),
  lookAlikes: [
    // A certificate is public, unless the name says that the key is with it.
    /^(?!.*(key|priv|combined))(.*[._-])?((ca|root)?certs?|certificates?|(root)?ca|roots?|crt|(full)?chain|bundle|intermediate|csr|crl|dhparams?)\d*([._-].*)?\.pem$/,
    /^(?!.*priv)(.*[._-])?pub(lic)?([._-]?key)?\.(pem|key)$/,
    // Keynote shares the extension.
    /(^|[ ._-])(slides?|talk|deck|keynote|presentation)([ ._-].*)?\.key$/,
    ...words('*truststore.{jks,p12} debug.keystore *.gpg.key known_hosts*'),
  ],
};

const settings: SecretNames = {
  extensions: words('env secret secrets ovpn'),
  files: words(`env.{local,dev,development,staging,prod,production} token.pickle wp-config.php settings.local.php
    *.decrypt.private.php local_settings.py secret_token.rb *.secret.exs *.pubxml.user`),
  dotFiles: words(`.env{,rc}{,[._-]*} .flaskenv .Renviron .dev.vars{,.*} .npmrc .pypirc .netrc .authinfo .htpasswd
    .git-credentials .smbcredentials .msmtprc .ftpconfig .sentryclirc .pgpass .pg_service.conf .my.cnf .mylogin.cnf
    .dbshell .*_history`),
  dataFiles: words(`_netrc htpasswd pgpass.conf fish_history kaggle.json cookies.txt local.settings.json
    *.private.env.json {key,keystore,signing,sentry}.properties settings-security.xml wg[0-9]*.conf`),
  places: words(`.bundle/config .hex/hex.config .m2/settings.xml .gradle/gradle.properties app/etc/env.php etc/shadow
    .vscode/sftp.json gh/hosts.yml .huggingface/token wireguard/*.conf`),
  lookAlikes: ['*.d.ts'],
};

const clouds: SecretNames = {
  extensions: words('kubeconfig publishsettings'),
  dotFiles: words(`.boto .s3cfg .passwd-s3fs .databrickscfg .dockercfg .dockerconfigjson .terraformrc
    .vault{,-,_}{token,pass*}`),
  dataFiles: words(`*service{,-,_}account*.json *firebase-adminsdk* {sa,gcp,gcs,gcloud}[_-]key.json keyfile.json
    *accessKeys.csv rootkey.csv talosconfig k3s.yaml rclone.conf vault{,-,_}pass{,word}{,.*}
    vault[_-]keys.*`),
  places: words(`.docker/config.json kubernetes/admin.conf .azure/*token* all/vault{,.yml,.yaml}
    {group,host}_vars/vault{,.yml,.yaml}`),
  closedFolders: words('.aws .kube .oci .config/gcloud'),
};

/** What command-line tools write when someone logs in. A project's settings for the same tools are not among them. */
const logins: SecretNames = {
  dotFiles: words(`.clasprc{,.*}.json .composer-auth.json .wakatime.cfg .tugboat
    .transifexrc .gist .zuliprc .cloudflare.ini .ossutilconfig .s3curl .edgerc .fetchmailrc
    .age-identit{y,ies}{,.*} .{github,gitlab,npm,pypi,vercel,netlify,hf}[_-]token`),
  dataFiles: words(`oauth_creds.json application_default_credentials.json msal_token_cache.json jfrog-cli.conf*
    {age,sops}[._-]{identity,identities,key,keys}{,.txt} git-crypt-key`),
  places: words(`github-copilot/{hosts,apps}.json .config/hub glab-cli/config.yml .fly/config.yml .snowsql/config
    {.,}snowflake/{config,connections}.toml .dbt/profiles.yml doctl/config.yaml hcloud/cli.toml scw/config.yaml .config/linode-cli
    configstore/{firebase-tools,snyk}.json .config/netlify/config.json .netlify/config.json .railway/config.json
    .config/stripe/config.toml .config/ngrok/ngrok.yml .ngrok2/ngrok.yml .doppler/.doppler.yaml .circleci/cli.yml
    .travis/config.yml .config/argocd/config .argocd/config .mc/config.json .aliyun/config.json .bluemix/config.json
    .cf/config.json .twilio-cli/config.json .expo/state.json .supabase/access-token huggingface/{token,stored_tokens}
    sops/age/keys.txt .config/op/config .config/helm/repositories.yaml .cloudflared/*-*-*-*-*.json .dvc/config.local`),
  closedFolders: words('.wrangler/config .mcp-auth'),
};

const plainWords: SecretNames = {
  hints: [
    /(^|[._ -]|db|aws|app|client[_-]?)(secrets?|credentials?)($|[._ -])/,
    /(^|[._-])creds($|\.)/,
    /(^|[._-])(passwords?|token|api[_-]?keys?)\.(txt|csv)$/,
    ...words(`{passwords,token,api{,-,_}key{,s}}.{json,yml,yaml} .{token,password,api{,-,_}key}
      {db,root,admin,mysql,postgres,redis,smtp}[_-]password {access,api,auth,github}[_-]{token,key}
      *{recovery,backup}[_-]codes.txt auth.json .{,*[._-]}auth.json
      {composer,docker,registry}[._-]auth.json *kubeconfig{,[._-]*}`),
  ],
  places: ['{docs,bin}/{credentials,secrets,client_secret*}.json'],
  closedFolders: ['.secrets'],
  folders: words('secrets credentials'),
  lookAlikes: [
    /[._-](examples?(?!\.(com|org|net|test)$)|samples?|template|tmpl|tpl|j2|dist|defaults|schema|pub)(\.\w+)?$/,
    /^(example|sample|template)[._-](env|secrets?|credentials?|tfvars)\b/,
    /^(readme|licen[cs]e|changelog)(\.|$)/,
    ...words('.env.{example,sample}[._-]* .git{keep,ignore,attributes} .keep'),
  ],
  aboutSecrets: [
    /(secrets?|credentials?)[._-](scan\w*|baseline|manager|store|provider|helper|policy|rotation|reader|role|operator|detection)\b/,
    /^(read|get|list|create|update|delete|rotate|sync|check|detect|scan|reset|forgot|change|common)[_-](secret|credential|password)/,
    /(external|sealed)[_-]?secret/,
    /^(make|docker|just|rake|gem)file|^(kconfig|build|owners)$|^[tj]sconfig\b/,
    ...words(`{package,package-lock,composer,project,plugin,deno}.json {Cargo,pyproject}.toml go.{mod,sum} pom.xml *.lock
      {kustomization,Chart}.yaml {requirements,CMakeLists}.txt py.typed *.{cs,fs}proj`),
  ],
  aboutFolders: words(`**/res/{layout,drawable,values,menu,navigation,xml,mipmap}*/**
    **/{locale,locales,i18n,l10n,lang,translations,messages,templates,schema,schemas,crds,docs,doc,documentation}/**
    **/{.github/workflows,roles/*/tasks,bin}/ **/{packages,crates,libs,internal,pkg,plugins,skills}/{secrets,credentials}/**
    **/{secrets,credentials}/{src,lib,test,tests}/**`),
};

export const secrets: Pack = { secrets: [keys, settings, clouds, logins, plainWords] };
