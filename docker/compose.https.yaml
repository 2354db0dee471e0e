# Goes on top of compose.yaml, for a host who wants Caddy: it holds the certificate, and is the only way in.
services:
  photofinish:
    environment:
      PHOTOFINISH_DOMAIN: ""
      PHOTOFINISH_PUBLIC_URL: https://${DOMAIN:?put DOMAIN=games.example.org in .env}
      PHOTOFINISH_TRUSTED_PROXY: ${SUBNET:-10.213.80}.2
    ports: !reset []
    networks: [proxied]

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: photofinish:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./caddy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      proxied:
        # Fixed, so that the server can trust this address and no other.
        ipv4_address: ${SUBNET:-10.213.80}.2
      # For its IPv6.
      default:
    restart: unless-stopped

networks:
  proxied:
    ipam:
      config:
        - subnet: ${SUBNET:-10.213.80}.0/24
          ip_range: ${SUBNET:-10.213.80}.128/25

volumes:
  certificates:
