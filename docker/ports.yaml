# compose.yaml takes one of these, with one "s" for each of DOMAIN and PHOTOFINISH_DOMAIN that is set.
services:
  http:
    ports: ["${PORT:-8080}:8080"]

  https: &https
    # Port 80 only sends browsers on to HTTPS.
    ports: ["80:8080", "443:443"]
    # Docker sets this by itself, and Podman does not.
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0

  httpss: *https
