<ScriptureText>
  <Name>EJ</Name>
  <Versification>4</Versification>
  <LanguageIsoCode>es:::</LanguageIsoCode>
  <Encoding>65001</Encoding>
  <Naming PrePart="" PostPart="EJ.SFM" BookNameForm="41MAT" />
</ScriptureText>
