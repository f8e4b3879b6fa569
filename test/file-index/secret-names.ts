import { words } from '../../src/text/lists.ts';

export const SECRETS = words(`
  .env .env.local .env.production .env.production.local .env-staging .env_prod prod.env docker/db.env .envrc .flaskenv
  .dev.vars .dev.vars.staging env.production .env.schema-registry .Renviron .secret .secrets .secrets.toml .token
  .env.bak .env.old .env~ .env.swp id_rsa.old server.key.bak credentials.json.orig wp-config.php.bak tls.key.1 .npmrc.bak
  tls.KEY privkey.pem server.pem ca-key.pem cert.key example.com.key www.example.com.pem private.pem AuthKey_AB12.p8
  cert.p12 site.pfx release.jks upload.keystore store.jceks app.bks putty.ppk vault.kdbx old.kdb krb5.keytab platform.pk8
  login.keychain login.keychain-db signing.pvk private.der private-key.asc secring.gpg private_key.json jwt.priv
  id_rsa id_dsa id_ecdsa id_ed25519 id_ed25519_sk id_rsa_work deploy_key deploy-key github_rsa ssh_host_ed25519_key
  .ssh/config .ssh/work .gnupg/private-keys-v1.d/a.key .gnupg/trustdb.gpg .password-store/mail.gpg age-key.txt
  credentials credentials.json credentials_prod.json aws-credentials.csv creds.json pub-sub-credentials.json
  schema-registry-credentials.json sample-app-credentials.json secrets.yaml secrets.prod.yaml secrets-prod.json
  k8s/db-secret.yaml secret_key.txt secrets.properties .streamlit/secrets.toml appsettings.secrets.json Secrets.xcconfig
  Secrets.plist client_secret_12.apps.json jenkins/credentials.xml dbCredentials.json config/prod.secret.exs
  service-account.json gcp-service-account.json serviceAccountKey.json app-firebase-adminsdk-x1.json sa-key.json
  gcp-key.json keyfile.json application_default_credentials.json .config/gcloud/access_tokens.db .boto token.json
  token.pickle .aws/config .aws/credentials .aws/sso/cache/session.json admin_accessKeys.csv rootkey.csv .s3cfg .passwd-s3fs
  .azure/msal_token_cache.json .azure/accessTokens.json local.settings.json prod.publishsettings site.pubxml.user .oci/config
  kubeconfig kubeconfig.yaml prod.kubeconfig kubeconfig-prod .kube/config talosconfig kubernetes/admin.conf k3s.yaml
  terraform.tfstate terraform.tfstate.backup terraform.tfvars prod.auto.tfvars.json .terraformrc credentials.tfrc.json
  .vault-token .vault_pass .vault_pass.txt vault-password.txt vault_pass group_vars/all/vault.yml vault-keys.json
  config/master.key config/credentials/production.key config/secrets.yml config/initializers/secret_token.rb
  .gem/credentials .bundle/config .kamal/secrets wp-config.php auth.json app/etc/env.php settings.local.php
  config/secrets/prod/prod.decrypt.private.php local_settings.py .pypirc .npmrc .cargo/credentials.toml .hex/hex.config
  .m2/settings.xml .m2/settings-security.xml .gradle/gradle.properties keystore.properties android/key.properties
  signing.properties sentry.properties .sentryclirc .pgpass pgpass.conf .pg_service.conf .my.cnf .mylogin.cnf .dbshell
  .netrc _netrc .authinfo .htpasswd htpasswd .git-credentials .msmtprc .smbcredentials .databrickscfg .dockercfg
  .docker/config.json .dockerconfigjson .config/gh/hosts.yml rclone.conf .claude/.credentials.json .codex/auth.json
  .gemini/oauth_creds.json .vscode/sftp.json .ftpconfig .huggingface/token kaggle.json acme.json cookies.txt wallet.dat
  client.ovpn wg0.conf wireguard/peer.conf privatekey ipsec.secrets .bash_history .zsh_history .psql_history fish_history
  db_password.txt passwords.csv db_password api_key.txt apikeys.json github_token.txt access_token recovery-codes.txt
  secrets/db.yaml secrets/prod/db.yaml secrets/token.jwt deploy/secrets/smtp .secrets/a.sh credentials/gcp.json
  test/fixtures/server.key templates/.env http-client.private.env.json etc/shadow docs/id_rsa bin/credentials.json
`);

export const LOOK_ALIKES = words(`
  .env.example .env.sample .env.template .env.dist .env.defaults .env.example.complete .env.local.example example.env
  sample.env .env.schema .env.tpl .env.j2 .env.d.ts .envoy.yaml .environment env.ts env.d.ts env.py environment.yml .envrc.example
  credentials.example.json credentials.json.example secrets-template.yaml example-credentials.json secrets.yml.j2
  terraform.tfvars.example wp-config-sample.php local.settings.sample.json secrets.schema.json schemas/credentials.json
  id_rsa.pub id_ed25519.pub .ssh/id_rsa.pub .ssh/known_hosts public.pem public_key.pem pubkey.pem public.key oauth-public.key
  cert.pem idp-cert.pem cacert.pem ca.pem ca-bundle.pem rootCA.pem fullchain.pem chain.pem dhparam.pem server.crt server.csr
  certificate.pem roots.pem global-bundle.pem truststore.jks cacerts debug.keystore KEYS release.asc nginx_signing.gpg.key
  res/layout/credentials.xml app/src/main/res/layout/login_credentials.xml res/drawable/ic_secret.xml res/values-de/secrets.xml
  packages/secrets/package.json packages/secrets/tsconfig.json packages/secrets/src/a.ts packages/secrets/data.json
  secrets/Cargo.toml secrets/pyproject.toml secrets/go.mod secrets/__init__.py secrets/main.tf secrets/Dockerfile
  secrets/README secrets/README.md secrets/.gitkeep secrets/.gitignore secrets/LICENSE secrets/kustomization.yaml
  internal/secrets/testdata/a.json src/secrets/store.go src/secrets/icon.svg secrets/src/main/resources/logback.xml
  plugins/secrets/.claude-plugin/plugin.json src/credentials/form.html docs/secrets/index.json credentials/BUILD
  chart/templates/secret.yaml chart/templates/db-secrets.yaml k8s/serviceaccount.yaml k8s/service-account.yaml
  k8s/external-secret.yaml sealed-secret.yaml secret-store.yaml secret-provider-class.yaml crds/secrets.yaml
  secrets-manager-policy.json secret-reader-role.yaml locales/en/credentials.json i18n/de/secrets.yml lang/en/passwords.json
  locales/en/auth.json messages/auth.json tokens.json design-tokens.json tokens/color.json tokenizer.json
  tokenizer_config.json special_tokens_map.json added_tokens.json tokens.txt Lexer.tokens keys.json keybindings.json
  docs/secrets.md docs/secrets-handling.md docs/credentials.rst docs/topics/secrets.txt Documentation/bindings/secret.yaml
  .github/workflows/secrets-scan.yml .github/workflows/secrets.yml .github/secret_scanning.yml .secrets.baseline
  .secretlintrc.json .gitleaks.toml detect-secrets.yaml read-secret.yml roles/db/tasks/secrets.yml rotate-credentials.yml
  slides.key talks/intro.key keynote.key secrets.py secrets.rs secretary.json clientcredentials.go 0034_credential.py
  password-reset.ts password-policy.json reset_password.txt common-passwords.txt files/ssh_password TokenCheck.java
  git-credential-helper bin/credentials kubeconfig.go history.txt config.json settings.xml gradle.properties my.cnf
  config/database.yml appsettings.json google-services.json hosts.yml Kconfig vault.hcl credentials.d.ts
`);
