# PostgreSQL, two nodes and a balancer. It stands alone: see docs/docker.md.
name: photofinish-cluster

# A node is on one network, so it has one address, and needs no --advertise.
x-node: &node
  build:
    context: ..
    dockerfile: docker/Dockerfile
  env_file:
    - path: .env
      required: false
  environment:
    PHOTOFINISH_DATABASE_URL: postgres://photofinish@postgres/photofinish
    # Outside the URL, a password needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?put a long random POSTGRES_PASSWORD in .env}
    PHOTOFINISH_TRUSTED_PROXY: ${SUBNET:-10.213.81}.2
    # The PORT in .env is the single server's.
    PORT: 8080
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  user: "65532:65532"
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  # Named, and not replicas, so that they can be upgraded one at a time.
  node-1: *node
  node-2: *node

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: photofinish
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it makes a new database, it answers on its Unix socket already.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=photofinish]
      interval: 2s
      retries: 30
    restart: unless-stopped

  balancer:
    image: caddy:2
    environment:
      # With no domain, plain HTTP under any name.
      DOMAIN: ${DOMAIN:-http://}
      UPSTREAMS: node-1:8080 node-2:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./caddy/balancer.Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        # Fixed, so that the nodes can trust this address and no other.
        ipv4_address: ${SUBNET:-10.213.81}.2
      outside:
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: ${SUBNET:-10.213.81}.0/24
          ip_range: ${SUBNET:-10.213.81}.128/25
  # Without it, every IPv6 visitor arrives as the gateway, and they share one address's limits.
  outside:
    enable_ipv6: ${IPV6:-true}
    ipam:
      config:
        - subnet: fd6b:9c1e:42d7:81::/64

volumes:
  database:
  certificates:
