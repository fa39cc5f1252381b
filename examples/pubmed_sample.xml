<?xml version="1.0" encoding="utf-8"?>
<PubmedArticleSet>
  <PubmedArticle>
    <MedlineCitation Status="In-Data-Review" Owner="NLM">
      <PMID Version="1">34088788</PMID>
      <DateRevised>
        <Year>2021</Year>
        <Month>06</Month>
        <Day>07</Day>
      </DateRevised>
      <Article PubModel="Print">
        <Journal>
          <ISSN IssnType="Print">2053-3624</ISSN>
          <JournalIssue CitedMedium="Print">
            <Volume>8</Volume>
            <Issue>1</Issue>
            <PubDate>
              <Year>2021</Year>
              <Month>Jun</Month>
            </PubDate>
          </JournalIssue>
          <Title>Open heart</Title>
          <ISOAbbreviation>Open Heart</ISOAbbreviation>
        </Journal>
        <ArticleTitle>Frailty and incident heart failure in older men: the British Regional Heart Study.</ArticleTitle>
        <ELocationID EIdType="pii" ValidYN="Y">e001571</ELocationID>
        <ELocationID EIdType="doi" ValidYN="Y">10.1136/openhrt-2021-001571</ELocationID>
        <Abstract>
          <AbstractText Label="OBJECTIVE" NlmCategory="OBJECTIVE">Frailty and heart failure (HF) are cross-sectionally associated. Published longitudinal data are very limited. We sought to investigate associations between frailty and incident HF.</AbstractText>
          <AbstractText Label="METHODS" NlmCategory="METHODS">Prospective study of 1722 men, examined at age 72-91 years. Scores based on the Fried phenotype, Gill index and a novel frailty score, based on the Health Ageing and Body Composition Battery, incorporating slow walking speed, low chair-stand time and subjective difficulty with balance, were calculated. Associations between these scores and incident HF were analysed with Cox proportional hazard modelling.</AbstractText>
          <AbstractText Label="RESULTS" NlmCategory="RESULTS">1445 men with frailty data and without prevalent HF were included. 99 developed HF (mean follow-up 6.1 years). Men scoring 3/3 on our novel frailty score had elevated risk of incident HF (HR 2.77, 95% CI 1.25 to 6.15), which persisted after adjustment for established risk factors and interleukin-6 (HR 3.14, 95% CI 1.35 to 7.31). This risk remained increased, although attenuated, after excluding HF events within 2 years of baseline (HR 2.05, 95% CI 0.61 to 6.92). The frailty phenotype showed a non-significant association with HF (age-adjusted HR 1.92, 95% CI 0.99 to 3.73), which was further attenuated after adjustment for prevalent coronary heart disease and Body mass index (HR 1.60, 95% CI 0.81 to 3.15). Gill-type scores were weakly associated with HF risk after these adjustments (HR 1.31, 95% CI 0.47 to 3.70).</AbstractText>
          <AbstractText Label="CONCLUSION" NlmCategory="CONCLUSIONS">In these older men, the combination of slow walk speed, low sit-stand time and balance problems were associated with high risk of incident HF, independent of established risk factors and inflammatory markers. However, undiagnosed HF at baseline may still be a confounder. There is a differential association between aspects of the frailty phenotype and incident HF.</AbstractText>
          <CopyrightInformation>© Author(s) (or their employer(s)) 2021. Re-use permitted under CC BY. Published by BMJ.</CopyrightInformation>
        </Abstract>
        <AuthorList CompleteYN="Y">
          <Author ValidYN="Y"><LastName>McKechnie</LastName><ForeName>Douglas Gj</ForeName><Initials>DG</Initials></Author>
          <Author ValidYN="Y"><LastName>Papacosta</LastName><ForeName>A Olia</ForeName><Initials>AO</Initials></Author>
          <Author ValidYN="Y"><LastName>Lennon</LastName><ForeName>Lucy T</ForeName><Initials>LT</Initials></Author>
          <Author ValidYN="Y"><LastName>Ramsay</LastName><ForeName>Sheena E</ForeName><Initials>SE</Initials></Author>
          <Author ValidYN="Y"><LastName>Whincup</LastName><ForeName>Peter H</ForeName><Initials>PH</Initials></Author>
          <Author ValidYN="Y"><LastName>Wannamethee</LastName><ForeName>S Goya</ForeName><Initials>SG</Initials></Author>
        </AuthorList>
        <Language>eng</Language>
        <PublicationTypeList>
          <PublicationType UI="D016428">Journal Article</PublicationType>
        </PublicationTypeList>
      </Article>
      <MedlineJournalInfo>
        <Country>England</Country>
        <MedlineTA>Open Heart</MedlineTA>
        <NlmUniqueID>101631219</NlmUniqueID>
        <ISSNLinking>2053-3624</ISSNLinking>
      </MedlineJournalInfo>
      <CitationSubset>IM</CitationSubset>
      <KeywordList Owner="NOTNLM">
        <Keyword MajorTopicYN="N">epidemiology</Keyword>
        <Keyword MajorTopicYN="N">heart failure</Keyword>
        <Keyword MajorTopicYN="N">risk factors</Keyword>
      </KeywordList>
      </MedlineCitation>
    <PubmedData>
      <PublicationStatus>ppublish</PublicationStatus>
      <ArticleIdList>
        <ArticleId IdType="pubmed">34088788</ArticleId>
        <ArticleId IdType="pii">openhrt-2021-001571</ArticleId>
        <ArticleId IdType="doi">10.1136/openhrt-2021-001571</ArticleId>
      </ArticleIdList>
    </PubmedData>
  </PubmedArticle>
  <PubmedArticle>
    <MedlineCitation Status="Publisher" Owner="NLM">
      <PMID Version="1">34096686</PMID>
      <DateRevised>
        <Year>2021</Year>
        <Month>06</Month>
        <Day>07</Day>
      </DateRevised>
      <Article PubModel="Print-Electronic">
        <Journal>
          <ISSN IssnType="Electronic">1757-4684</ISSN>
          <JournalIssue CitedMedium="Internet">
            <PubDate>
              <Year>2021</Year>
              <Month>Jun</Month>
              <Day>07</Day>
            </PubDate>
          </JournalIssue>
          <Title>EMBO molecular medicine</Title>
          <ISOAbbreviation>EMBO Mol Med</ISOAbbreviation>
        </Journal>
        <ArticleTitle>Pharmacological or genetic inhibition of iNOS prevents cachexia-mediated muscle wasting and its associated metabolism defects.</ArticleTitle>
        <Pagination>
          <MedlinePgn>e13591</MedlinePgn>
        </Pagination>
        <ELocationID EIdType="doi" ValidYN="Y">10.15252/emmm.202013591</ELocationID>
        <Abstract>
          <AbstractText>Cachexia syndrome develops in patients with diseases such as cancer and sepsis and is characterized by progressive muscle wasting. While iNOS is one of the main effectors of cachexia, its mechanism of action and whether it could be targeted for therapy remains unexplored. Here, we show that iNOS knockout mice and mice treated with the clinically tested iNOS inhibitor GW274150 are protected against muscle wasting in models of both septic and cancer cachexia. We demonstrate that iNOS triggers muscle wasting by disrupting mitochondrial content, morphology, and energy production processes such as the TCA cycle and acylcarnitine transport. Notably, iNOS inhibits oxidative phosphorylation through impairment of complexes II and IV of the electron transport chain and reduces ATP production, leading to energetic stress, activation of AMPK, suppression of mTOR, and, ultimately, muscle atrophy. Importantly, all these effects were reversed by GW274150. Therefore, our data establish how iNOS induces muscle wasting under cachectic conditions and provide a proof of principle for the repurposing of iNOS inhibitors, such as GW274150 for the treatment of cachexia.</AbstractText>
          <CopyrightInformation>© 2021 The Authors. Published under the terms of the CC BY 4.0 license.</CopyrightInformation>
        </Abstract>
        <AuthorList CompleteYN="Y">
          <Author ValidYN="Y"><LastName>Sadek</LastName><ForeName>Jason</ForeName><Initials>J</Initials></Author>
          <Author ValidYN="Y"><LastName>Hall</LastName><ForeName>Derek T</ForeName><Initials>DT</Initials></Author>
          <Author ValidYN="Y"><LastName>Colalillo</LastName><ForeName>Bianca</ForeName><Initials>B</Initials></Author>
          <Author ValidYN="Y"><LastName>Omer</LastName><ForeName>Amr</ForeName><Initials>A</Initials></Author>
          <Author ValidYN="Y"><LastName>Tremblay</LastName><ForeName>Anne-Marie K</ForeName><Initials>AK</Initials></Author>
          <Author ValidYN="Y"><LastName>Sanguin-Gendreau</LastName><ForeName>Virginie</ForeName><Initials>V</Initials></Author>
          <Author ValidYN="Y"><LastName>Muller</LastName><ForeName>William</ForeName><Initials>W</Initials></Author>
          <Author ValidYN="Y"><LastName>Di Marco</LastName><ForeName>Sergio</ForeName><Initials>S</Initials></Author>
          <Author ValidYN="Y"><LastName>Bianchi</LastName><ForeName>Marco Emilio</ForeName><Initials>ME</Initials></Author>
          <Author ValidYN="Y"><LastName>Gallouzi</LastName><ForeName>Imed-Eddine</ForeName><Initials>IE</Initials></Author>
        </AuthorList>
        <Language>eng</Language>
        <PublicationTypeList>
          <PublicationType UI="D016428">Journal Article</PublicationType>
        </PublicationTypeList>
        <ArticleDate DateType="Electronic">
          <Year>2021</Year>
          <Month>06</Month>
          <Day>07</Day>
        </ArticleDate>
      </Article>
      <MedlineJournalInfo>
        <Country>England</Country>
        <MedlineTA>EMBO Mol Med</MedlineTA>
        <NlmUniqueID>101487380</NlmUniqueID>
        <ISSNLinking>1757-4676</ISSNLinking>
      </MedlineJournalInfo>
      <CitationSubset>IM</CitationSubset>
      <KeywordList Owner="NOTNLM">
        <Keyword MajorTopicYN="N">cachexia</Keyword>
        <Keyword MajorTopicYN="N">cancer</Keyword>
        <Keyword MajorTopicYN="N">iNOS</Keyword>
        <Keyword MajorTopicYN="N">inflammation</Keyword>
        <Keyword MajorTopicYN="N">metabolism</Keyword>
      </KeywordList>
    </MedlineCitation>
    <PubmedData>
      <PublicationStatus>aheadofprint</PublicationStatus>
      <ArticleIdList>
        <ArticleId IdType="pubmed">34096686</ArticleId>
        <ArticleId IdType="doi">10.15252/emmm.202013591</ArticleId>
      </ArticleIdList>
      </PubmedData>
  </PubmedArticle>
  <PubmedArticle>
    <MedlineCitation Status="In-Data-Review" Owner="NLM">
      <PMID Version="1">34088709</PMID>
      <DateRevised>
        <Year>2021</Year>
        <Month>06</Month>
        <Day>07</Day>
      </DateRevised>
      <Article PubModel="Electronic">
        <Journal>
          <ISSN IssnType="Electronic">2044-6055</ISSN>
          <JournalIssue CitedMedium="Internet">
            <Volume>11</Volume>
            <Issue>6</Issue>
            <PubDate>
              <Year>2021</Year>
              <Month>Jun</Month>
              <Day>04</Day>
            </PubDate>
          </JournalIssue>
          <Title>BMJ open</Title>
          <ISOAbbreviation>BMJ Open</ISOAbbreviation>
        </Journal>
        <ArticleTitle>Is there scope to improve the selection of patients with alcohol-related liver disease for referral to secondary care? A retrospective analysis of primary care referrals to a UK liver centre, incorporating simple blood tests.</ArticleTitle>
        <Pagination>
          <MedlinePgn>e047786</MedlinePgn>
        </Pagination>
        <ELocationID EIdType="doi" ValidYN="Y">10.1136/bmjopen-2020-047786</ELocationID>
        <Abstract>
          <AbstractText Label="OBJECTIVES" NlmCategory="OBJECTIVE">Twenty per cent of people with alcohol use disorders develop advanced fibrosis and warrant referral to secondary care. Improving outcomes in alcohol-related liver disease (ArLD) relies on its earlier detection in primary care with non-invasive tests (NIT). We aimed to determine the proportion of alcohol-related referrals who were diagnosed with advanced fibrosis in secondary care, the prevalence of both alcohol and fatty liver disease ('BAFLD') and the potential impact of NIT on referral stratification.</AbstractText>
          <AbstractText Label="DESIGN/SETTING" NlmCategory="METHODS">Retrospective analysis of all general practitioner-referrals with suspected ArLD/non-alcoholic fatty liver disease (NAFLD) to a UK hepatology-centre between January 2015 and January 2018.</AbstractText>
          <AbstractText Label="PARTICIPANTS" NlmCategory="METHODS">Of 2944 new referrals, 762 (mean age 55.5±13.53 years) met inclusion criteria: 531 NAFLD and 231 ArLD, of which 147 (64%) could be reclassified as 'BAFLD'.</AbstractText>
          <AbstractText Label="PRIMARY OUTCOME MEASURE" NlmCategory="METHODS">Proportion of referrals with suspected ArLD/NAFLD with advanced fibrosis as assessed by tertiary centre hepatologists using combinations of FibroScan, imaging, examination and blood tests and liver histology, where indicated.</AbstractText>
          <AbstractText Label="SECONDARY OUTCOME MEASURES" NlmCategory="METHODS">Included impact of body mass index/alcohol consumption on the odds of a diagnosis of advanced fibrosis, and performance of NIT in predicting advanced fibrosis in planned post-hoc analysis of referrals.</AbstractText>
          <AbstractText Label="RESULTS" NlmCategory="RESULTS">Among ArLD referrals 147/229 (64.2%) had no evidence of advanced fibrosis and were judged 'unnecessary'. Advanced fibrosis was observed in men drinking ≥50 units per week (U/w) (OR 2.74, 95% CI 1.51 to 5, p=0.001) and ≥35 U/w in women (OR 5.11, 95% CI 1.31 to 20.03, p=0.019). Drinking &gt;14 U/w doubled the likelihood of advanced fibrosis in overweight/obesity (OR 2.11; 95% CI 1.44 to 3.09; p&lt;0.001). Use of fibrosis 4 score could halve unnecessary referrals (OR 0.50; 95% CI 0.32 to 0.79, p=0.003) with false-negative rate of 22%, but was rarely used.</AbstractText>
          <AbstractText Label="CONCLUSIONS" NlmCategory="CONCLUSIONS">The majority of referrals with suspected ArLD were deemed unnecessary. NIT could improve identification of liver damage in ArLD, BAFLD and NAFLD in primary care. Anecdotal thresholds for harmful drinking (35 U/w in women and 50 U/w in men) were validated. The impact of alcohol on NAFLD highlights the importance of multi-causality in chronic liver disease.</AbstractText>
          <CopyrightInformation>© Author(s) (or their employer(s)) 2021. Re-use permitted under CC BY. Published by BMJ.</CopyrightInformation>
        </Abstract>
        <AuthorList CompleteYN="Y">
          <Author ValidYN="Y"><LastName>Rhodes</LastName><ForeName>Freya Alison</ForeName><Initials>FA</Initials></Author>
          <Author ValidYN="Y"><LastName>Cococcia</LastName><ForeName>Sara</ForeName><Initials>S</Initials></Author>
          <Author ValidYN="Y"><LastName>Patel</LastName><ForeName>Preya</ForeName><Initials>P</Initials></Author>
          <Author ValidYN="Y"><LastName>Panovska-Griffiths</LastName><ForeName>Jasmina</ForeName><Initials>J</Initials></Author>
          <Author ValidYN="Y"><LastName>Tanwar</LastName><ForeName>Sudeep</ForeName><Initials>S</Initials></Author>
          <Author ValidYN="Y"><LastName>Westbrook</LastName><ForeName>Rachel H</ForeName><Initials>RH</Initials></Author>
          <Author ValidYN="Y"><LastName>Rodger</LastName><ForeName>Alison</ForeName><Initials>A</Initials></Author>
          <Author ValidYN="Y"><LastName>Rosenberg</LastName><ForeName>William</ForeName><Initials>W</Initials></Author>
        </AuthorList>
        <Language>eng</Language>
        <PublicationTypeList>
          <PublicationType UI="D016428">Journal Article</PublicationType>
        </PublicationTypeList>
        <ArticleDate DateType="Electronic">
          <Year>2021</Year>
          <Month>06</Month>
          <Day>04</Day>
        </ArticleDate>
      </Article>
      <MedlineJournalInfo>
        <Country>England</Country>
        <MedlineTA>BMJ Open</MedlineTA>
        <NlmUniqueID>101552874</NlmUniqueID>
        <ISSNLinking>2044-6055</ISSNLinking>
      </MedlineJournalInfo>
      <CitationSubset>IM</CitationSubset>
      <KeywordList Owner="NOTNLM">
        <Keyword MajorTopicYN="N">hepatology</Keyword>
        <Keyword MajorTopicYN="N">organisation of health services</Keyword>
        <Keyword MajorTopicYN="N">public health</Keyword>
      </KeywordList>
      </MedlineCitation>
    <PubmedData>
      <PublicationStatus>epublish</PublicationStatus>
      <ArticleIdList>
        <ArticleId IdType="pubmed">34088709</ArticleId>
        <ArticleId IdType="pii">bmjopen-2020-047786</ArticleId>
        <ArticleId IdType="doi">10.1136/bmjopen-2020-047786</ArticleId>
      </ArticleIdList>
    </PubmedData>
  </PubmedArticle>
  <PubmedArticle>
    <MedlineCitation Status="MEDLINE" Owner="NLM">
      <PMID Version="1">31318145</PMID>
      <DateCompleted>
        <Year>2020</Year>
        <Month>06</Month>
        <Day>01</Day>
      </DateCompleted>
      <DateRevised>
        <Year>2021</Year>
        <Month>06</Month>
        <Day>07</Day>
      </DateRevised>
      <Article PubModel="Print-Electronic">
        <Journal>
          <ISSN IssnType="Electronic">1469-3178</ISSN>
          <JournalIssue CitedMedium="Internet">
            <Volume>20</Volume>
            <Issue>9</Issue>
            <PubDate>
              <Year>2019</Year>
              <Month>09</Month>
            </PubDate>
          </JournalIssue>
          <Title>EMBO reports</Title>
          <ISOAbbreviation>EMBO Rep</ISOAbbreviation>
        </Journal>
        <ArticleTitle>Succinate induces skeletal muscle fiber remodeling via SUNCR1 signaling.</ArticleTitle>
        <Pagination>
          <MedlinePgn>e47892</MedlinePgn>
        </Pagination>
        <ELocationID EIdType="doi" ValidYN="Y">10.15252/embr.201947892</ELocationID>
        <Abstract>
          <AbstractText>The conversion of skeletal muscle fiber from fast twitch to slow-twitch is important for sustained and tonic contractile events, maintenance of energy homeostasis, and the alleviation of fatigue. Skeletal muscle remodeling is effectively induced by endurance or aerobic exercise, which also generates several tricarboxylic acid (TCA) cycle intermediates, including succinate. However, whether succinate regulates muscle fiber-type transitions remains unclear. Here, we found that dietary succinate supplementation increased endurance exercise ability, myosin heavy chain I expression, aerobic enzyme activity, oxygen consumption, and mitochondrial biogenesis in mouse skeletal muscle. By contrast, succinate decreased lactate dehydrogenase activity, lactate production, and myosin heavy chain IIb expression. Further, by using pharmacological or genetic loss-of-function models generated by phospholipase Cβ antagonists, SUNCR1 global knockout, or SUNCR1 gastrocnemius-specific knockdown, we found that the effects of succinate on skeletal muscle fiber-type remodeling are mediated by SUNCR1 and its downstream calcium/NFAT signaling pathway. In summary, our results demonstrate succinate induces transition of skeletal muscle fiber via SUNCR1 signaling pathway. These findings suggest the potential beneficial use of succinate-based compounds in both athletic and sedentary populations.</AbstractText>
          <CopyrightInformation>© 2019 The Authors. Published under the terms of the CC BY 4.0 license.</CopyrightInformation>
        </Abstract>
        <AuthorList CompleteYN="Y">
          <Author ValidYN="Y"><LastName>Wang</LastName><ForeName>Tao</ForeName><Initials>T</Initials></Author>
          <Author ValidYN="Y"><LastName>Xu</LastName><ForeName>Ya-Qiong</ForeName><Initials>YQ</Initials></Author>
          <Author ValidYN="Y"><LastName>Yuan</LastName><ForeName>Ye-Xian</ForeName><Initials>YX</Initials></Author>
          <Author ValidYN="Y"><LastName>Xu</LastName><ForeName>Ping-Wen</ForeName><Initials>PW</Initials></Author>
          <Author ValidYN="Y"><LastName>Zhang</LastName><ForeName>Cha</ForeName><Initials>C</Initials></Author>
          <Author ValidYN="Y"><LastName>Li</LastName><ForeName>Fan</ForeName><Initials>F</Initials></Author>
          <Author ValidYN="Y"><LastName>Wang</LastName><ForeName>Li-Na</ForeName><Initials>LN</Initials></Author>
          <Author ValidYN="Y"><LastName>Yin</LastName><ForeName>Cong</ForeName><Initials>C</Initials></Author>
          <Author ValidYN="Y"><LastName>Zhang</LastName><ForeName>Lin</ForeName><Initials>L</Initials></Author>
          <Author ValidYN="Y"><LastName>Cai</LastName><ForeName>Xing-Cai</ForeName><Initials>XC</Initials></Author>
          <Author ValidYN="Y"><LastName>Zhu</LastName><ForeName>Can-Jun</ForeName><Initials>CJ</Initials></Author>
          <Author ValidYN="Y"><LastName>Xu</LastName><ForeName>Jing-Ren</ForeName><Initials>JR</Initials></Author>
          <Author ValidYN="Y"><LastName>Liang</LastName><ForeName>Bing-Qing</ForeName><Initials>BQ</Initials></Author>
          <Author ValidYN="Y"><LastName>Schaul</LastName><ForeName>Sarah</ForeName><Initials>S</Initials></Author>
          <Author ValidYN="Y"><LastName>Xie</LastName><ForeName>Pei-Pei</ForeName><Initials>PP</Initials></Author>
          <Author ValidYN="Y"><LastName>Yue</LastName><ForeName>Dong</ForeName><Initials>D</Initials></Author>
          <Author ValidYN="Y"><LastName>Liao</LastName><ForeName>Zheng-Rui</ForeName><Initials>ZR</Initials></Author>
          <Author ValidYN="Y"><LastName>Yu</LastName><ForeName>Lu-Lu</ForeName><Initials>LL</Initials></Author>
          <Author ValidYN="Y"><LastName>Luo</LastName><ForeName>Lv</ForeName><Initials>L</Initials></Author>
          <Author ValidYN="Y"><LastName>Zhou</LastName><ForeName>Gan</ForeName><Initials>G</Initials></Author>
          <Author ValidYN="Y"><LastName>Yang</LastName><ForeName>Jin-Ping</ForeName><Initials>JP</Initials></Author>
          <Author ValidYN="Y"><LastName>He</LastName><ForeName>Zhi-Hui</ForeName><Initials>ZH</Initials></Author>
          <Author ValidYN="Y"><LastName>Du</LastName><ForeName>Man</ForeName><Initials>M</Initials></Author>
          <Author ValidYN="Y"><LastName>Zhou</LastName><ForeName>Yu-Ping</ForeName><Initials>YP</Initials></Author>
          <Author ValidYN="Y"><LastName>Deng</LastName><ForeName>Bai-Chuan</ForeName><Initials>BC</Initials></Author>
          <Author ValidYN="Y"><LastName>Wang</LastName><ForeName>Song-Bo</ForeName><Initials>SB</Initials></Author>
          <Author ValidYN="Y"><LastName>Gao</LastName><ForeName>Ping</ForeName><Initials>P</Initials></Author>
          <Author ValidYN="Y"><LastName>Zhu</LastName><ForeName>Xiao-Tong</ForeName><Initials>XT</Initials></Author>
          <Author ValidYN="Y"><LastName>Xi</LastName><ForeName>Qian-Yun</ForeName><Initials>QY</Initials></Author>
          <Author ValidYN="Y"><LastName>Zhang</LastName><ForeName>Yong-Liang</ForeName><Initials>YL</Initials></Author>
          <Author ValidYN="Y"><LastName>Shu</LastName><ForeName>Gang</ForeName><Initials>G</Initials></Author>
          <Author ValidYN="Y"><LastName>Jiang</LastName><ForeName>Qing-Yan</ForeName><Initials>QY</Initials></Author>
        </AuthorList>
        <Language>eng</Language>
        <PublicationTypeList>
          <PublicationType UI="D016428">Journal Article</PublicationType>
          <PublicationType UI="D052061">Research Support, N.I.H., Extramural</PublicationType>
          <PublicationType UI="D013485">Research Support, Non-U.S. Gov't</PublicationType>
        </PublicationTypeList>
        <ArticleDate DateType="Electronic">
          <Year>2019</Year>
          <Month>07</Month>
          <Day>18</Day>
        </ArticleDate>
      </Article>
      <MedlineJournalInfo>
        <Country>England</Country>
        <MedlineTA>EMBO Rep</MedlineTA>
        <NlmUniqueID>100963049</NlmUniqueID>
        <ISSNLinking>1469-221X</ISSNLinking>
      </MedlineJournalInfo>
      <CitationSubset>IM</CitationSubset>
      <KeywordList Owner="NOTNLM">
        <Keyword MajorTopicYN="Y">SUNCR1</Keyword>
        <Keyword MajorTopicYN="Y">aerobic exercise</Keyword>
        <Keyword MajorTopicYN="Y">fiber type</Keyword>
        <Keyword MajorTopicYN="Y">skeletal muscle</Keyword>
        <Keyword MajorTopicYN="Y">succinate</Keyword>
      </KeywordList>
    </MedlineCitation>
    <PubmedData>
      <PublicationStatus>ppublish</PublicationStatus>
      <ArticleIdList>
        <ArticleId IdType="pubmed">31318145</ArticleId>
        <ArticleId IdType="doi">10.15252/embr.201947892</ArticleId>
        <ArticleId IdType="pmc">PMC6727026</ArticleId>
      </ArticleIdList>
      </PubmedData>
  </PubmedArticle>
</PubmedArticleSet>
