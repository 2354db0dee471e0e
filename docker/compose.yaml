# One server: on port 8080, or with HTTPS if DOMAIN is set. Settings go in .env, beside this file: see docs/docker.md.
name: photofinish

services:
  photofinish:
    extends:
      file: ports.yaml
      service: http${DOMAIN:+s}${PHOTOFINISH_DOMAIN:+s}
    build:
      context: ..
      dockerfile: docker/Dockerfile
    env_file:
      - path: .env
        required: false
    environment:
      PHOTOFINISH_DOMAIN: ${DOMAIN:-${PHOTOFINISH_DOMAIN:-}}
      # Docker sends IPv6 visitors to the container's IPv6 address. This takes IPv4 too.
      PHOTOFINISH_LISTEN: ${PHOTOFINISH_LISTEN:-[::]:8080}
      # The PORT in .env is the host's.
      PORT: 8080
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    # For a volume that belongs to root. The server loses them before it listens.
    cap_add: [CHOWN, DAC_OVERRIDE, SETGID, SETUID]
    security_opt: ["no-new-privileges:true"]

networks:
  default:
    # Without it, every IPv6 visitor arrives as the gateway, and they share one address's limits.
    enable_ipv6: ${IPV6:-true}
    ipam:
      config:
        - subnet: fd6b:9c1e:42d7:80::/64

volumes:
  data:
