FROM eclipse-temurin:25-jdk AS build
RUN apt-get update && apt-get install -y --no-install-recommends curl unzip
WORKDIR /build
COPY mvnw pom.xml ./
COPY .mvn .mvn
COPY frontend frontend
COPY src/main src/main
RUN ./mvnw --batch-mode --no-transfer-progress -Dmaven.test.skip package
RUN java -Djarmode=tools -jar target/tripcount.jar extract --destination /app

FROM eclipse-temurin:25-jre
RUN apt-get update && apt-get install -y --no-install-recommends binutils curl && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 tripcount && install -d -o tripcount /data
COPY --from=build /app /app
# The cache is to hold no machine code, since the image may run on another processor than it was built on.
ENV JDK_JAVA_OPTIONS="-XX:MaxRAMPercentage=60 --enable-native-access=ALL-UNNAMED -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching"
# One start now, so that every later one finds its classes loaded and linked.
RUN java -XX:AOTCacheOutput=/app/tripcount.aot -Dspring.context.exit=onRefresh -jar /app/tripcount.jar \
    --tripcount.data-dir=/tmp/training && rm -r /tmp/training
USER tripcount
ENV SERVER_ADDRESS=0.0.0.0 TRIPCOUNT_DATADIR=/data TRIPCOUNT_ADMINPASSWORDFILE=/data/admin-password
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=60s CMD curl --fail --silent \
    "http://127.0.0.1:${SERVER_PORT:-8080}${SERVER_SERVLET_CONTEXTPATH:-$SERVER_SERVLET_CONTEXT_PATH}/actuator/health"
ENTRYPOINT ["java", "-XX:AOTCache=/app/tripcount.aot", "-jar", "/app/tripcount.jar"]
