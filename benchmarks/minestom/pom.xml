<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>hungergames</groupId>
  <artifactId>minestom-peer</artifactId>
  <version>0</version>
  <description>A server that `make bench` compares this one with</description>
  <dependencies>
    <dependency>
      <groupId>net.minestom</groupId>
      <artifactId>minestom</artifactId>
      <version>2026.08.28-26.2</version>
    </dependency>
  </dependencies>
</project>
