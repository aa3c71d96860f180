# Tripcount on PostgreSQL. Set DATABASE_PASSWORD and ADMIN_PASSWORD, then: docker compose up
services:
  tripcount:
    build: .
    ports: ["127.0.0.1:8080:8080"]
    environment:
      TRIPCOUNT_ADMINPASSWORD: ${ADMIN_PASSWORD:?choose a password for the user admin}
      SPRING_DATASOURCE_URL: jdbc:postgresql://database/tripcount
      SPRING_DATASOURCE_USERNAME: tripcount
      SPRING_DATASOURCE_PASSWORD: ${DATABASE_PASSWORD:?choose a password for the database}
    depends_on:
      database:
        condition: service_healthy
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

volumes:
  database:
