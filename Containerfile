# jmpi, the miniapps and a trimmed Java runtime. Build jmpi first; docs/containers.md is the manual.
#
#   podman build -t jmpi:0.1.0 .
#   podman build -t jmpi-operator:0.1.0 --target operator .
#   podman build -t jmpi:0.1.0 --build-arg JMPI=. .      (in the unpacked archive)

# A Linux with glibc, /bin/sh and the basic Unix commands.
ARG BASE=debian:12-slim
# An image with a JDK 25 in JAVA_HOME, for the same processor. Only what jlink takes from it is kept.
ARG JDK=eclipse-temurin:25-jdk

FROM ${JDK} AS linker
ARG MODULES=java.se,jdk.charsets,jdk.compiler,jdk.incubator.vector,jdk.jdwp.agent,jdk.jfr,jdk.management,jdk.net,jdk.unsupported,jdk.zipfs
RUN "$JAVA_HOME/bin/jlink" -J-XX:TieredStopAtLevel=1 --no-header-files --no-man-pages \
      --add-modules "$MODULES" --output /linked \
 && /linked/bin/java -Xshare:dump >/dev/null

FROM ${BASE} AS runtime
COPY --from=linker /linked /opt/java
ENV JAVA_HOME=/opt/java LANG=C.UTF-8 \
    PATH=/opt/jmpi/bin:/opt/java/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
# Anybody may write to /work, since engines and clusters choose other users. No program gains rights.
RUN echo 'jmpi:x:1000:1000::/home/jmpi:/bin/sh' >>/etc/passwd && echo 'jmpi:x:1000:' >>/etc/group \
 && mkdir -p /home/jmpi /work && chown 1000:1000 /home/jmpi && chmod 1777 /work \
 && find / -xdev -type f -perm /6000 -exec chmod ug-s {} +

FROM runtime AS jmpi
# The installed jmpi, within the folder that is built from.
ARG JMPI=dist/target/jmpi
COPY ${JMPI} /opt/jmpi
RUN find /opt/jmpi ! -perm -a+r -exec chmod a+rX {} + && jmpirun --build-cache
USER 1000:1000
WORKDIR /work
CMD ["jmpirun", "--help"]

# After jmpi, since Docker's legacy builder builds every stage before its target.
FROM runtime AS operator
COPY jmpi-operator/target/operator /opt/jmpi-operator
RUN find /opt/jmpi-operator ! -perm -a+r -exec chmod a+rX {} +
USER 1000:1000
ENTRYPOINT ["java", "-jar", "/opt/jmpi-operator/jmpi-operator.jar"]

FROM jmpi
