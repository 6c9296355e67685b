<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>joulegate</groupId><artifactId>bench-mitreid</artifactId><version>0</version>
  <packaging>pom</packaging>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.mitre</groupId><artifactId>openid-connect-parent</artifactId>
        <version>1.3.4</version><type>pom</type><scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.mitre</groupId><artifactId>openid-connect-server</artifactId>
      <version>1.3.4</version>
    </dependency>

    <!-- Provided by its container, or by the JDK 8 that it was built for. -->
    <dependency>
      <groupId>javax.servlet</groupId><artifactId>javax.servlet-api</artifactId>
      <version>3.1.0</version>
    </dependency>
    <dependency>
      <groupId>javax.annotation</groupId><artifactId>javax.annotation-api</artifactId>
      <version>1.3.2</version>
    </dependency>

    <!-- It asks for whichever version is the newest. -->
    <dependency>
      <groupId>org.bouncycastle</groupId><artifactId>bcprov-jdk15on</artifactId>
      <version>1.70</version>
    </dependency>

    <!-- For tests. -->
    <dependency>
      <groupId>junit</groupId><artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId><artifactId>mockito-core</artifactId>
      <version>2.28.2</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId><artifactId>byte-buddy</artifactId>
      <version>1.11.13</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId><artifactId>byte-buddy-agent</artifactId>
      <version>1.11.13</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId><artifactId>spring-test</artifactId>
    </dependency>
  </dependencies>
</project>
