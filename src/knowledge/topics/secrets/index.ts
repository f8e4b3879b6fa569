import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';

export const secrets: Pack = {
  secrets: [
    {
      extensions: words('pem key p8 p12 pfx jks keystore ppk kdbx keytab ovpn secret env'),
      dotFiles: [
        '.env{,rc,[._-]*}',
        '.vault[-_]{token,pass*}',
        ...words('.npmrc .pypirc .netrc .pgpass .htpasswd .git-credentials .dockercfg .dev.vars .s3cfg'),
      ],
      dataFiles: [
        'id_{rsa,dsa,ecdsa,ed25519}*',
        /(^|[._-])(secrets?|credentials?)(\.[\w-]+)*$/,
        'service{,-,_}account*.json',
        'client_secret*',
        '*firebase-adminsdk*',
        'auth.json',
        'kubeconfig*',
        '{password,token,api{,-,_}key}{,s}.txt',
      ],
      folders: words('.ssh .aws .gnupg .kube .secrets secrets'),
    },
  ],
};
