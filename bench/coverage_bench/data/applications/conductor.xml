<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>joulegate</groupId><artifactId>bench-conductor</artifactId><version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>com.netflix.conductor</groupId><artifactId>conductor-core</artifactId>
      <version>3.15.0</version>
    </dependency>

    <!-- It is compiled against these, and its POM leaves them out. -->
    <dependency>
      <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter</artifactId>
      <version>2.7.16</version>
      <exclusions>
        <!-- It logs with Log4j 2. -->
        <exclusion><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-logging</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-validation</artifactId>
      <version>2.7.16</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.retry</groupId><artifactId>spring-retry</artifactId>
      <version>1.3.4</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId><artifactId>spring-web</artifactId>
      <version>5.3.30</version>
    </dependency>

    <!-- For tests. -->
    <dependency>
      <groupId>junit</groupId><artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId><artifactId>mockito-core</artifactId>
      <version>5.14.2</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId><artifactId>byte-buddy</artifactId>
      <version>1.15.4</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId><artifactId>byte-buddy-agent</artifactId>
      <version>1.15.4</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId><artifactId>spring-test</artifactId>
      <version>5.3.30</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId><artifactId>assertj-core</artifactId>
      <version>3.26.3</version>
    </dependency>
  </dependencies>
</project>
