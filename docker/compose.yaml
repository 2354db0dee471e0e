# One server, on port 8080. Its flags go in .env, beside this file: see docs/docker.md.
name: photofinish

services:
  photofinish:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    env_file:
      - path: .env
        required: false
    ports:
      - "${PORT:-8080}:8080"
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
