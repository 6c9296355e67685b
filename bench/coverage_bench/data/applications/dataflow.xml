<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>joulegate</groupId><artifactId>bench-dataflow</artifactId><version>0</version>
  <packaging>pom</packaging>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.cloud</groupId><artifactId>spring-cloud-dataflow-parent</artifactId>
        <version>2.11.5</version><type>pom</type><scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.springframework.cloud</groupId><artifactId>spring-cloud-dataflow-server-core</artifactId>
      <version>2.11.5</version>
    </dependency>

    <!-- For tests. -->
    <dependency>
      <groupId>junit</groupId><artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId><artifactId>mockito-core</artifactId>
      <version>4.11.0</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId><artifactId>byte-buddy</artifactId>
      <version>1.12.19</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId><artifactId>byte-buddy-agent</artifactId>
      <version>1.12.19</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId><artifactId>spring-test</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId><artifactId>assertj-core</artifactId>
      <version>3.24.2</version>
    </dependency>
  </dependencies>
</project>
