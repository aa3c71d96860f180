# Tripcount on PostgreSQL and S3. Set ADMIN_PASSWORD, DATABASE_PASSWORD and S3_SECRET, then: docker compose up
services:
  tripcount:
    build: .
    ports: ["127.0.0.1:8080:8080"]
    environment:
      TRIPCOUNT_ADMINPASSWORD: ${ADMIN_PASSWORD:?choose a password for the user admin}
      SPRING_DATASOURCE_URL: jdbc:postgresql://database/tripcount
      SPRING_DATASOURCE_USERNAME: tripcount
      SPRING_DATASOURCE_PASSWORD: ${DATABASE_PASSWORD:?choose a password for the database}
      TRIPCOUNT_S3_ENDPOINT: http://objects:8333
      TRIPCOUNT_S3_BUCKET: tripcount
      TRIPCOUNT_S3_ACCESSKEY: tripcount
      TRIPCOUNT_S3_SECRETKEY: ${S3_SECRET:?choose a secret for S3}
    depends_on:
      database:
        condition: service_healthy
      objects:
        condition: service_started
    stop_grace_period: 40s
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: tripcount
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?choose a password for the database}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--username=tripcount", "--host=127.0.0.1"]
      interval: 5s
    restart: unless-stopped

  # SeaweedFS makes the bucket when it is first written to.
  objects:
    image: chrislusf/seaweedfs:4.18
    command: server -s3 -dir=/data -master.volumeSizeLimitMB=1024 -volume.max=0
    environment:
      AWS_ACCESS_KEY_ID: tripcount
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?choose a secret for S3}
    volumes: ["objects:/data"]
    restart: unless-stopped

volumes:
  database:
  objects:
