import type { Pack } from '../../schema.ts';
import { PORT_SETTINGS } from './ports.ts';

export const containers: Pack = {
  tools: [
    {
      name: 'docker',
      category: 'build',
      label: 'Container image',
      files: [
        '{docker,container}file{,[._-]*}',
        '*[._-]dockerfile',
        '*.containerfile',
        '!*{dockerignore,md}',
        '!.env.*',
      ],
      ignoreCase: true,
      languages: [],
    },
    { name: 'docker', category: 'build', label: 'Container image', files: ['docker-bake.{hcl,json}'] },
    {
      name: 'docker compose',
      category: 'build',
      label: 'Compose services',
      files: ['{,docker-,podman-}compose{,[._-]*}.{yml,yaml}', '*{[._-]docker-,.}compose.{yml,yaml}'],
      ignoreCase: true,
    },
    { name: 'skaffold', category: 'build', label: 'Skaffold', files: ['skaffold.{yml,yaml}'] },
    { name: 'devcontainer', category: 'env', label: 'Development container', files: ['{,.}devcontainer.json'] },
  ],
  buildScripts: ['docker-bake.hcl'],
  portSettings: PORT_SETTINGS,
  shell: [
    {
      commands: {
        build: 'docker build, docker compose build',
        serve: 'docker compose up, docker compose down, docker compose restart, docker run',
        deploy: 'kubectl apply, kubectl rollout, helm upgrade, helm install, docker push',
        inspect: `docker logs, docker exec, docker compose logs, docker compose exec, docker compose run, kubectl get,
          kubectl logs, kubectl describe, kubectl exec`,
      },
      listedOnly: 'docker kubectl',
      aliases: { 'docker-compose': 'docker compose' },
    },
  ],
};
